import { createRequire } from 'node:module';
import { Resvg } from '@resvg/resvg-js';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { svgOf } from '../../src/report/charts/files.ts';
import { fontFile } from '../../src/report/charts/font.ts';
import { HOSTILE } from '../report/made-up-results.ts';
import { studyCharts } from '../support/studies.ts';
import { runWager, variantsOf } from './wagers.ts';

const schema = createRequire(import.meta.url)('vega-lite/vega-lite-schema.json');
const ajv = new Ajv({ strict: false, validateFormats: false, inlineRefs: false, code: { optimize: false } });
const validate = ajv.compile(schema);
const font = { fontFiles: [fontFile(false), fontFile(true)], loadSystemFonts: false };

const named = (names) =>
  variantsOf(Object.fromEntries(names.map((name, at) => [name, { edge: ((at * 7 + 25) % 50) / 100 }])));
const range = (from, to, step) => ({ from, to, step });
const prize = { metric: 'prize' };

const SHAPES = {
  'hostile names': { compare: { variants: named(HOSTILE) } },
  'fifty variants': { compare: { variants: named(Array.from({ length: 50 }, (_, at) => `variant ${at}`)) } },
  'no spread': { params: { faces: 1 }, compare: { variants: named(['a', 'b']), measure: prize } },
  sensitivity: { sensitivity: {} },
  'a curve with a skipped value': { params: { drawn: 0.25 }, sweep: { params: { edge: [0.1, 0.7, 0.4, 0.9] } } },
  'a long curve': { sweep: { params: { faces: range(1, 80) }, measure: prize } },
  choices: { sweep: { params: { felt: ['red', 'blue'] } } },
  'a heat map': { sweep: { params: { edge: range(0.1, 0.9, 0.2), drawn: range(0, 0.6, 0.2) } } },
  'a dense heat map': { games: 2, sweep: { params: { faces: range(1, 20), bonus: range(0, 19) }, measure: prize } },
  facets: { sweep: { params: { edge: [0.2, 0.5, 0.8], drawn: [0, 0.3], felt: ['red', 'blue'], cup: [1, 2] } } },
  'hostile values': { sweep: { params: { motto: HOSTILE, edge: [0.2, 0.8], felt: ['red', 'blue'] } } },
};

test.each(Object.keys(SHAPES))('%s: the spec is valid, and draws with nothing outside the picture', async (shape) => {
  const [chart] = studyCharts(await runWager({ games: 100, ...SHAPES[shape] }));
  const spec = JSON.parse(JSON.stringify(chart.spec));
  const svg = await svgOf(spec);
  const picture = new Resvg(svg, { font });
  expect(validate(spec)).toBe(true);
  expect(svg).not.toMatch(/NaN|undefined|…|<b>|>0000|\p{Cc}/u);
  const ink = picture.getBBox();
  expect(Math.min(ink.x, ink.y)).toBeGreaterThanOrEqual(0);
  expect(ink.x + ink.width).toBeLessThanOrEqual(picture.width);
  expect(ink.y + ink.height).toBeLessThanOrEqual(picture.height);
  expect(picture.width).toBeLessThan(780);
});

test('each cell of a heat map stands in its own row and column', async () => {
  const sweep = { params: { faces: [1], bonus: [30, 10, 20] }, measure: prize };
  const [{ spec }] = studyCharts(await runWager({ games: 10, sweep }));
  const label = (key) => key.split('\n')[1];
  expect(spec.data.values.map(({ row, column, value }) => [label(row), label(column), value])).toEqual([
    ['30', '1', 31],
    ['10', '1', 11],
    ['20', '1', 21],
  ]);
});
