import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { svgOf } from '../../src/report/charts/files.ts';
import { EXPERIMENTS, LARGE_EXPERIMENTS } from '../report/experiments.ts';
import { isVegaLite } from '../report/vega-lite.ts';
import { launchBrowser, openOffline, PHONE } from '../support/browser.ts';
import { runHere } from '../support/in-process.ts';

const A4_TEXT = { width: 665, height: 1000 };

const root = mkdtempSync(join(tmpdir(), 'evenkeel-report-'));
let browser;

beforeAll(async () => {
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  rmSync(root, { recursive: true, force: true });
});

const unfold = (page) =>
  page.locator('section > details').evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute('open', true)));

describe.each(Object.entries({ ...EXPERIMENTS, ...LARGE_EXPERIMENTS }))('the report of %s', (name, experiment) => {
  const out = join(root, name);
  const open = (options) => openOffline(browser, join(out, 'report.html'), options);

  beforeAll(() => runHere(experiment, { out }));

  test('opens offline, and every chart shows a tooltip', async () => {
    const { page, faults } = await open();
    await unfold(page);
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

  // The games of `across` belong to its settings, each in a folder of its own.
  const isAcross = name === 'across';
  test(isAcross ? 'says how to replay a game of one setting' : 'has a replay that steps', async () => {
    const { page, faults } = await open();
    if (isAcross) {
      expect(await page.locator('#watch').textContent()).toMatch(/evenkeel replay across\/\S+ --game 0/);
      return page.close();
    }
    const viewer = page.locator('.viewer').first();
    await viewer.getByRole('button', { name: 'Step on' }).click();
    // A game that narrates its set-up has the step 0.1 before its first action.
    const second = await viewer.locator('[data-step]').nth(1).getAttribute('data-step');
    expect(second).toMatch(/^(0\.1|1)$/);
    expect(await viewer.locator('[aria-current]').getAttribute('data-step')).toBe(second);
    expect(faults).toEqual([]);
    await page.close();
  });

  test('has specs that are valid Vega-Lite, and draw by themselves', async () => {
    const files = readdirSync(join(out, 'charts')).filter((file) => file.endsWith('.vl.json'));
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) {
      const spec = JSON.parse(readFileSync(join(out, 'charts', file), 'utf8'));
      expect(isVegaLite(spec), file).toBe(true);
      expect(await svgOf(spec), file).toContain('role-mark');
    }
  });

  test('prints within the width of the paper, with its assumptions and parameters unfolded', async () => {
    const { page } = await open({ javaScriptEnabled: false, viewport: A4_TEXT });
    await page.emulateMedia({ media: 'print' });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(A4_TEXT.width);
    const defaults = page.locator('#parameters details table').last();
    expect(await defaults.evaluate((table) => table.checkVisibility())).toBe(true);
    await page.close();
  });

  test('draws every chart with scripts off, and fits a phone', async () => {
    const { page, faults } = await open({ javaScriptEnabled: false, viewport: PHONE });
    await unfold(page);
    const files = readdirSync(join(out, 'charts')).filter((file) => file.endsWith('.svg'));
    for (const file of files) {
      const box = await page.locator(`#chart-${file.replace('.svg', '')} svg.chart:visible`).boundingBox();
      expect(box.height, file).toBeGreaterThan(40);
    }
    const scales = await page
      .locator('svg.chart:visible')
      .evaluateAll((charts) => charts.map((svg) => svg.getScreenCTM().a));
    expect(Math.min(...scales), 'the charts are not shrunk past reading').toBeGreaterThan(0.75);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    const clipped = await page
      .locator('section > .scroll, section > details > .scroll, .choice .scroll')
      .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent));
    expect(clipped).toEqual([]);
    expect(faults).toEqual([]);
    await page.close();
  });
});

test('choosing a variant shows its figures, wherever it is offered', async () => {
  const out = join(root, 'choice');
  await runHere(EXPERIMENTS['odd names'], { out });
  const { page, faults } = await openOffline(browser, join(out, 'report.html'));
  await page.locator('.choice select:visible').first().selectOption({ index: 2 });
  const shown = await page
    .locator('.choice')
    .evaluateAll((all) =>
      all.map((one) => [...one.querySelectorAll(':scope > div')].findIndex(({ hidden }) => !hidden)),
    );
  expect(shown.length).toBeGreaterThan(1);
  expect(new Set(shown)).toEqual(new Set([2]));
  expect(faults).toEqual([]);
  await page.close();
});
