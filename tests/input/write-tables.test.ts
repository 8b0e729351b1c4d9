import { readdirSync, readFileSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeTables } from '../../src/cli/write-tables.ts';
import { declaredParams } from '../../src/engine/param-paths.ts';
import { builtInGames } from '../../src/games/built-in.ts';
import { bool, int, number, table, text } from '../../src/index.ts';
import { loadGame } from '../../src/input/load-game.ts';
import { openGrid } from '../../src/input/sheets/open-sheet.ts';
import { SheetTable } from '../../src/input/sheets/read-table.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { inEmptyFolder, write } from './folder.ts';

inEmptyFolder();

const gameOf = (params) => ({ name: 'g', params });
const costs = table({ cost: int(1) }, { tank: {} });

test.each(Object.keys(builtInGames))("%s's tables load again with no change and no warning", async (name) => {
  const game = await loadGame(name, '.');
  if (!declaredParams(game.params).some(([, { kind }]) => kind === 'table')) {
    return expect(() => writeTables(game, 'out')).toThrow(/has no tables/);
  }
  const params = Object.fromEntries(writeTables(game, 'out').map(({ path, file }) => [path, file]));
  const { experiment, warnings } = await loadExperiment({ game: name, params });
  expect([experiment.base.params, warnings]).toEqual([{}, []]);
});

test('text that a spreadsheet would run is guarded, and numbers are not', () => {
  writeTables(gameOf({ units: table({ name: text('@x'), n: number(-1 / 3) }, { '=1+1': {} }) }), '.');
  expect(readFileSync('units.csv', 'utf8')).toBe("row,name,n\n'=1+1,'@x,-0.3333333333333333\n");
});

test('any cells come back as they were, into a game that has other values', async () => {
  const odd = ['=1+1', '-1', '+a', '@x', 'Zoë, "the Bold"', 'a;b', 'a|b', 'a\tb', "it's", '007', '1,200'];
  const weight = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.nat(9999).map((n) => n / 1000),
  );
  const cells = fc.record({
    cost: fc.integer(),
    weight: weight.map((value) => value + 0),
    air: fc.boolean(),
    motto: fc.constantFrom(...odd, 'two\nlines', '</b>'),
  });
  const columns = { cost: int(0), weight: number(0), air: bool(false), motto: text('') };
  const rows = fc.dictionary(fc.constantFrom(...odd.filter((name) => !name.includes('\t'))), cells, { minKeys: 1 });
  const property = fc.asyncProperty(rows, async (given) => {
    rmSync('units.csv', { force: true });
    const [{ file }] = writeTables(gameOf({ units: table(columns, given) }), '.');
    const wanted = { path: 'units', table: table(columns, {}), tables: new Map() };
    const sheet = new SheetTable(openGrid(readFileSync(file), file, wanted), wanted);
    expect([sheet.rows, sheet.problems]).toEqual([given, []]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('nothing is written if any file is in the way', () => {
  write({ 'out/b.csv': 'mine' });
  expect(() => writeTables(gameOf({ a: costs, b: costs }), 'out')).toThrow(/would replace out.b.csv/);
  expect([readdirSync('out'), readFileSync('out/b.csv', 'utf8')]).toEqual([['b.csv'], 'mine']);
  expect(() => writeTables(gameOf({ a: costs }), 'out/b.csv')).toThrow(/a file is in the way/);
});

test("a table's name never leaves the folder or meets another's", () => {
  writeTables(gameOf({ '/x': costs, con: costs, a: costs, A: costs }), 'out');
  expect(readdirSync('out').sort()).toEqual(['-x.csv', 'A-2.csv', '_con.csv', 'a.csv']);
});
