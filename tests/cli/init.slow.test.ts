import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { inEmptyFolder, write } from '../input/folder.ts';
import { evenkeel, readCsv, typeErrorsIn } from '../support/command.ts';

inEmptyFolder();

const EXPERIMENTS = ['balance', 'compare', 'price'];
const read = (...path) => readFileSync(join(...path), 'utf8');

test('the game passes the check and answers its questions, with nothing installed', async () => {
  expect((await evenkeel('init', 'my game')).code).toBe(0);
  expect(await evenkeel('check', join('my game', 'balance.yaml'), '--games', 20)).toMatchObject({
    code: 0,
    stderr: '',
  });
  for (const name of EXPERIMENTS) {
    const flags = ['--games', 2000, '--workers', 1, '--no-report', '--quiet'];
    expect(await evenkeel('run', join('my game', `${name}.yaml`), ...flags)).toMatchObject({ code: 0, stderr: '' });
  }
  for (const { win_rate } of readCsv('results/balance/win-rates.csv')) expect(Number(win_rate)).toBeGreaterThan(0.1);
  // With equal armies and a fair roll, neither side has an edge.
  const rolled = readCsv('results/compare/win-rates.csv').find(({ variant }) => variant === 'roll each round');
  expect(Math.abs(rolled.win_rate - 0.5)).toBeLessThan(0.04);
  expect(readCsv('results/compare/comparison.csv')[0].verdict).toBe('lower');
  expect(readCsv('results/price/prices.csv').map(({ status }) => status)).toEqual(['anchor', 'priced', 'priced']);
});

test('an editor knows the types of the game, and the keys of the experiments', async () => {
  await evenkeel('init', '.');
  write({ 'more.ts': ['boards', 'games', 'testing'].map((entry) => `export * from 'evenkeel/${entry}';`).join('\n') });
  expect(await typeErrorsIn('tsconfig.json')).toBe('');
  write({ 'game.ts': read('game.ts').replace('params.maxRounds ?', 'params.maxRonds ?') });
  expect(await typeErrorsIn('tsconfig.json')).toContain("Did you mean 'maxRounds'?");

  for (const name of EXPERIMENTS) {
    const text = read(`${name}.yaml`);
    const isValid = new Ajv({ strict: false }).compile(JSON.parse(read(/\$schema=(.*)/.exec(text)[1])));
    expect([isValid(parse(text)), isValid({ ...parse(text), gmaes: 5 })]).toEqual([true, false]);
  }
});

test.each([
  ['.', 'units.csv', 'Nothing was written, as it would replace units.csv. Choose another folder.\n'],
  ['notes', 'notes', 'Cannot make the folder "notes": a file is in the way.\n'],
])('init %s writes nothing when %s is in the way', async (folder, file, stderr) => {
  write({ [file]: 'mine' });
  expect(await evenkeel('init', folder)).toMatchObject({ code: 2, stderr });
  expect([readdirSync('.'), read(file)]).toEqual([[file], 'mine']);
});

test('an unknown template is refused, with the list', async () => {
  const { code, stderr } = await evenkeel('init', '.', '--template', 'chess');
  expect([code, readdirSync('.')]).toEqual([2, []]);
  expect(stderr).toMatch(/no template "chess".*skirmish/);
});

test('a script under tsx reaches the installed package, not the copy of its types', async () => {
  await evenkeel('init', '.');
  mkdirSync('node_modules');
  symlinkSync(fileURLToPath(new URL('../..', import.meta.url)), join('node_modules', 'evenkeel'), 'junction');
  write({
    'show.mts':
      "import { HexGrid } from 'evenkeel/boards'; import { win } from 'evenkeel'; console.log(win(0).result, HexGrid.name);",
  });
  const tsx = createRequire(import.meta.url).resolve('tsx/cli');
  expect(execFileSync(process.execPath, [tsx, 'show.mts'], { encoding: 'utf8' })).toBe('win HexGrid\n');
});
