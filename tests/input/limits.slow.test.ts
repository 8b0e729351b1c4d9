import { truncateSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/input/problems.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { inEmptyFolder, refusal, write } from './folder.ts';
import { loadUnits, loadWith, settingsOf, workbook } from './sheet-files.ts';

inEmptyFolder();

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const csvOf = (count) => `name,cost\n${times(count, (index) => `u${index},5`).join('\n')}`;
const only = (message) => [expect.stringMatching(message)];

describe('a table', { timeout: 60_000 }, () => {
  test('may have 10,000 rows, and no more however it is given', async () => {
    expect(await settingsOf(loadUnits(csvOf(9998)))).toHaveProperty(['units.u9997.cost'], 5);
    expect(await refusal(loadUnits(csvOf(9999)))).toEqual(only(/^u.csv: units has more than 10000 rows/));
    expect(await refusal(loadUnits(csvOf(50_000)))).toEqual(only(/^u.csv: There are more than 10000 rows/));
    const units = Object.fromEntries(times(10_001, (index) => [`u${index}`, {}]));
    expect(await refusal(loadWith({}, { units }))).toEqual(only(/units has more than 10000 rows/));
  });

  test('is refused by its size, unread', async () => {
    write({ 'u.csv': '' });
    truncateSync('u.csv', 17 * 2 ** 20);
    expect(await refusal(loadWith({}, { units: 'u.csv' }))).toEqual(only(/over the limit of 16 MB/));
  });

  test.each([
    ['a long line', () => `name,cost\n${'a,'.repeat(60_000)}`, /A line is longer/],
    ['too many cells', () => `name,cost\n${`${'a,'.repeat(1000)}\n`.repeat(600)}`, /more than 500000 cells/],
    ['too many lines', () => `name,cost\n${'" "\n'.repeat(100_001)}`, /more than 100000 lines/],
    ['a zip bomb', () => workbook({ a: ' '.repeat(33 * 2 ** 20) }), /Unpacked, it is over the limit of 32 MB/],
    ['deep XML', () => workbook({ a: '<a>'.repeat(100_000) }), /damaged/],
  ])('is refused for %s', async (_, content, message) => {
    expect(await refusal(loadUnits(content()))).toEqual(only(message));
  });

  test('may trail empty rows, or have a cell in the far corner', async () => {
    expect(await settingsOf(loadUnits(`name,cost\ntank,5\n${',\n"",""\n'.repeat(110_000)}`))).toEqual({
      'units.tank.cost': 5,
    });
    const cell = (address, text) => `<row><c r="${address}" t="str"><v>${text}</v></c></row>`;
    const cells = [cell('B1', 'cost'), cell('A2', 'tank'), cell('B2', '5'), cell('XFD1048576', 'end')];
    const { experiment, warnings } = await loadUnits(workbook({ a: `<sheetData>${cells.join('')}</sheetData>` }));
    expect([experiment.base.params, warnings]).toEqual([{ 'units.tank.cost': 5 }, only(/column XFD: .*no header/)]);
  });
});

describe('an experiment', { timeout: 60_000 }, () => {
  const laughs = times(9, (level) => `a${level + 1}: &a${level + 1} [${times(9, () => `*a${level}`)}]`).join('\n');
  test.each([
    ['its size', `# ${'x'.repeat(2 ** 20)}`, /over the limit of 1 MB/],
    ['nested lists', `params: ${'['.repeat(200_000)}`, /nested more than 32 deep/],
    ['nested blocks', `params:\n  ${'- '.repeat(200_000)}x`, /nested more than 32 deep/],
    ['an alias of itself', 'params: &p { a: *p }', /nested more than 32 deep/],
    ['aliases of aliases', `a0: &a0 x\n${laughs}`, /more than 100000 values/],
    ['many aliases', `a: &a x\nb: [${times(201, () => '*a')}]`, /more than 200 aliases/],
    ['many values', `params: [${'1,'.repeat(210_000)}]`, /more than 100000 values/],
    ['a huge force', 'params: { green.tank: 1e9 }', /from 0 to 10000/],
    ['too many games', 'games: 1e10', /from 1 to 1000000000/],
  ])('is refused for %s', async (_, text, message) => {
    write({ 'e.yaml': `game: arcade\n${text}` });
    expect(await refusal(loadExperiment('e.yaml'))).toEqual(only(message));
  });

  test('with thousands of faults lists the first few', async () => {
    write({ 'e.yaml': `game: arcade\n${times(5000, (index) => `key${index}: 1`).join('\n')}` });
    const lines = await refusal(loadExperiment('e.yaml'));
    expect([lines[0], lines.at(-1)]).toEqual([expect.stringMatching(/^e.yaml:2:1/), '… and 4970 more.']);
  });
});

describe('any sheet gives a result or a clean refusal', { timeout: 60_000 }, () => {
  const settles = (content) =>
    settingsOf(loadUnits(content)).then(
      (settings) => {
        expect(Object.values(settings).filter((value) => typeof value === 'number' && !Number.isFinite(value))).toEqual(
          [],
        );
      },
      (error) => {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^u\.csv[:,]/);
      },
    );
  const options = { seed: 1, numRuns: 200 };
  const splice = (bytes, at, cut, added) => {
    const start = at % bytes.length;
    return Buffer.concat([bytes.subarray(0, start), Buffer.from(added), bytes.subarray(start + cut)]);
  };
  const scope = workbook({
    a: [
      ['name', 'cost', 'air'],
      ['tank', 5, true],
      ['ogre', { xml: '<f>1</f><v>1</v>' }],
    ],
  });

  test('of any cells', async () => {
    const words =
      'name cost weight air role weapon motto tank __proto__ constructor 1 1,200 1.5 1e999 5% yes " =1 . sep=';
    const cell = fc.oneof(fc.constantFrom(...words.split(' '), ''), fc.string({ maxLength: 3, unit: 'binary' }));
    const rows = fc.array(fc.array(cell, { maxLength: 4 }), { maxLength: 5 });
    const header = fc.constantFrom([], ['name', 'weight', 'motto', 'weapon']);
    const property = fc.asyncProperty(header, rows, fc.constantFrom(',', ';', '\t'), (first, rest, delimiter) =>
      settles([first, ...rest].map((row) => row.join(delimiter)).join('\n')),
    );
    await fc.assert(property, options);
  });

  test('with any bytes spliced into a workbook', async () => {
    const property = fc.asyncProperty(fc.nat(), fc.uint8Array({ maxLength: 4 }), fc.boolean(), (at, added, isSwap) =>
      settles(splice(scope, at, isSwap ? added.length : 0, added)),
    );
    await fc.assert(property, options);
  });

  test("with any value in a workbook's XML", async () => {
    const parts = unzipSync(scope);
    const value = fc.constantFrom('', '-1', '1e999', 'x', '99999999999', 'ZZZZ0', 'A1', 's', 'e', 'd', '../..', '&x;');
    const property = fc.asyncProperty(fc.constantFrom(...Object.keys(parts)), fc.nat(), value, (name, at, added) => {
      const xml = strFromU8(parts[name]);
      const values = [...xml.matchAll(/(?<==")[^"]*|(?<=<[vt]>)[^<]*/g)];
      const { index, 0: old } = values[at % values.length];
      const changed = xml.slice(0, index) + added + xml.slice(index + old.length);
      return settles(zipSync({ ...parts, [name]: strToU8(changed) }));
    });
    await fc.assert(property, options);
  });
});
