import { Resvg } from '@resvg/resvg-js';
import { describe, expect, test } from 'vitest';
import { svgOf } from '../../src/report/charts/files.ts';
import { fontFile, textWidth } from '../../src/report/charts/font.ts';
import { chartFiles, chartsOf as chartsBySide, chartsBySource } from '../../src/report/charts/index.ts';
import { leadingMetrics } from '../../src/report/series.ts';
import { HOSTILE, madeUpResults, SHAPES } from './made-up-results.ts';
import { isVegaLite } from './vega-lite.ts';

const chartsOf = (results) => [
  ...chartsBySide(results),
  ...leadingMetrics(results).flatMap((metric) => chartsBySource(results, metric, results.run.variants[0].name)),
];
const font = { fontFiles: [fontFile(false), fontFile(true)], loadSystemFonts: false };
const chartNamed = (name, shape) => chartsOf(madeUpResults(shape)).find((chart) => chart.name === name);

describe.each(Object.keys(SHAPES))('%s', (shape) => {
  test('every spec is valid, and draws by itself with nothing outside the picture', { timeout: 60_000 }, async () => {
    const charts = chartsOf(madeUpResults(SHAPES[shape]));
    expect(charts.length).toBeGreaterThanOrEqual(4);
    for (const chart of charts) {
      const spec = JSON.parse(JSON.stringify(chart.spec));
      expect(chart.name).toMatch(/^[a-z0-9-]+$/);
      expect(isVegaLite(spec), chart.name).toBe(true);
      const svg = await svgOf(spec);
      expect(svg).not.toMatch(/NaN|undefined|…|<b>|>0000|\p{Cc}/u);
      const picture = new Resvg(svg, { font });
      const ink = picture.getBBox();
      expect(Math.min(ink.x, ink.y), chart.name).toBeGreaterThanOrEqual(0);
      expect(ink.x + ink.width, chart.name).toBeLessThanOrEqual(picture.width);
      expect(ink.y + ink.height, chart.name).toBeLessThanOrEqual(picture.height);
      expect(picture.width, chart.name).toBeLessThan(780);
    }
  });
});

test('a game with damage gets these charts, and one without gets its first three metrics under distinct names', () => {
  const names = (shape) => chartsOf(madeUpResults(shape)).map((chart) => chart.name);
  const damage = ['attack', 'game', 'attack-by-source', 'game-by-source'].map((per) => `damage-per-${per}`);
  expect(names({ metrics: ['gold', 'damage'] })).toEqual(['win-rates', 'game-length', ...damage]);
  expect(names({ metrics: ['Gold', 'gold', '金', 'wood'], sources: [] }).slice(2)).toEqual(
    ['gold', 'gold-2', 'metric'].flatMap((name) => [`${name}-per-event`, `${name}-per-game`]),
  );
  expect(names({ games: 0 })).toEqual([]);
});

test('every histogram of a stack has an axis of its own, on the one scale', async () => {
  const { spec, narrow } = chartNamed('damage-per-game', { sides: ['a', 'b', 'c'] });
  for (const svg of [await svgOf(spec), await svgOf(narrow)]) {
    const axes = svg.match(/aria-label="X-axis[^"]*"/g);
    expect(axes).toEqual([axes[0], axes[0], axes[0]]);
  }
});

test('length is in rounds where the game counts them', () => {
  expect(chartNamed('game-length', { metrics: ['rounds'] }).title).toContain('rounds');
  expect(chartNamed('game-length', {}).title).toContain('actions');
});

test('win rates are drawn as they were counted, and a spoiler has no fair share', async () => {
  const { spec } = chartNamed('win-rates', SHAPES['six hostile sides']);
  expect(spec.data.values.map((dot) => dot.value)).toEqual([0.35, 0.15, 0.15, 0.15, 0.1, 0.1]);
  expect(spec.data.values.map((dot) => dot.reference)).toEqual([0.18, 0.18, 0.18, 0.18, 0.18, null]);
  const svg = await svgOf(spec);
  for (const name of HOSTILE) expect(svg).toContain(`>${name.replaceAll('<', '&lt;').replaceAll('>', '&gt;')}`);
});

test('a side keeps its colour in every chart, and no two share one', () => {
  const sides = ['north', 'blue', 'south'];
  const marks = chartsOf(madeUpResults({ sides })).flatMap(({ spec }) => spec.data.values);
  const colours = sides.map((side) => [...new Set(marks.filter((m) => m.tip?.includes(side)).map((m) => m.colour))]);
  expect(colours).toEqual([['#e69f00'], ['#0072b2'], ['#009e73']]);
});

test.each(['WWWW mmmm', 'illicit little', 'Zoë 52.3%'])('"%s" is measured as wide as it is drawn', (text) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="60"><text y="40" font-size="40" font-family="DejaVu Sans">${text}</text></svg>`;
  expect(textWidth(text, 40) / new Resvg(svg, { font }).getBBox().width).toBeCloseTo(1.02, 1);
});

test('each chart gives three files, and the PNG has its text', async () => {
  const files = await chartFiles([chartNamed('win-rates', {})]);
  expect(files.map((file) => file.path)).toEqual(['vl.json', 'svg', 'png'].map((kind) => `charts/win-rates.${kind}`));
  const textless = new Resvg(files[1].content, { font: { loadSystemFonts: false }, fitTo: { mode: 'zoom', value: 2 } });
  expect(files[2].content.length).toBeGreaterThan(2 * textless.render().asPng().length);
});
