import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { EXPERIMENTS, LARGE_EXPERIMENTS } from '../report/experiments.ts';
import { launchBrowser, openOffline, PHONE } from '../support/browser.ts';
import { runHere } from '../support/in-process.ts';

const root = mkdtempSync(join(tmpdir(), 'evenkeel-report-'));
let browser;

beforeAll(async () => {
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  rmSync(root, { recursive: true, force: true });
});

describe.each(Object.entries({ ...EXPERIMENTS, ...LARGE_EXPERIMENTS }))('the report of %s', (name, experiment) => {
  const out = join(root, name);
  const open = (options) => openOffline(browser, join(out, 'report.html'), options);

  beforeAll(() => runHere(experiment, { out }));

  test('opens offline, and every chart shows a tooltip', async () => {
    const { page, faults } = await open();
    const charts = await page.locator('svg.chart:visible').all();
    expect(charts.length).toBeGreaterThan(0);
    for (const chart of charts) {
      const mark = chart.locator('.role-mark > [aria-label]').last();
      await mark.hover({ force: true });
      expect(await page.getByRole('tooltip').textContent()).toBe(await mark.getAttribute('aria-label'));
    }
    await page.locator('h1').hover();
    expect(await page.getByRole('tooltip').count()).toBe(0);
    expect(faults).toEqual([]);
    await page.close();
  });

  test('draws every chart with scripts off, and fits a phone', async () => {
    const { page, faults } = await open({ javaScriptEnabled: false, viewport: PHONE });
    const files = readdirSync(join(out, 'charts')).filter((file) => file.endsWith('.svg'));
    for (const file of files) {
      const box = await page.locator(`#chart-${file.replace('.svg', '')} svg.chart:visible`).boundingBox();
      expect(box.height, file).toBeGreaterThan(40);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    expect(faults).toEqual([]);
    await page.close();
  });
});
