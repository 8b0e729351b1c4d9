import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const WIDE = { width: 1280, height: 900 };
export const PHONE = { width: 390, height: 844 };

/** The Chromium on PATH, headless. */
export function launchBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (executablePath === undefined)
    throw new Error('These tests need chromium on PATH. On Debian: apt install chromium');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Opens a file with the network off. `faults` gathers every error, and every request but that for the file itself. */
export async function openOffline(browser, file, options = {}) {
  const page = await browser.newPage({ offline: true, viewport: WIDE, ...options });
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on('pageerror', (error) => faults.push(`error: ${error.message}`));
  page.on('console', (message) => message.type() === 'error' && faults.push(`console: ${message.text()}`));
  page.on('request', (request) => request.url() !== url && faults.push(`request: ${request.url()}`));
  await page.goto(url);
  return { page, faults };
}
