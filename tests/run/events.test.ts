import { expect, test } from 'vitest';
import { remarkOf, settle } from '../../src/run/events.ts';
import { read } from '../../src/run/tasks.ts';
import { gameWith, inEmptyFolder, skirmish, write } from '../input/folder.ts';

inEmptyFolder();

async function problemsOf(source) {
  const events = [];
  const task = { emit: (event) => events.push(event), stopSignal: () => new AbortController().signal, hangsAfter() {} };
  expect(await settle(() => read({ source }, task), task.emit)).toEqual({ type: 'end', status: 'bad input' });
  return events;
}

test('each problem of an experiment is an event, with its line and column, or its cell', async () => {
  write({
    'game.ts': skirmish,
    'my units.csv': 'name,cost\ntank,1\nscout,lots',
    'e.yaml': 'game: game.ts\ngames: few\nparams:\n  units: my units.csv',
  });
  expect(await problemsOf('e.yaml')).toMatchObject([
    { type: 'problem', file: 'e.yaml', line: 2, column: 1, message: expect.stringMatching(/^games must be/) },
    { type: 'problem', file: 'my units.csv', row: 3, cell: 'B3', text: expect.stringMatching(/^my units.csv, row 3/) },
  ]);
});

test("a problem in a game's code has its line", async () => {
  write({ 'game.ts': gameWith('validate: (params) => params.a.b') });
  expect(await problemsOf('game.ts')).toMatchObject([{ file: 'game.ts', line: 4 }]);
});

test.each([
  [
    'army.xlsx, sheet "Units: old", row 3, column AB: No.',
    { file: 'army.xlsx', sheet: 'Units: old', row: 3, cell: 'AB3' },
  ],
  ['Game 3 of "base" hung, at lib/a.ts:4:2.', { file: 'lib/a.ts', line: 4, column: 2 }],
  ['--set units.tank: No.', {}],
  ['Too few games: see run.json: it says so.', {}],
  ['The cost of units.tank: too high.', {}],
])('the place in %s', (text, place) => {
  expect(remarkOf(text)).toEqual({ ...place, text, message: expect.any(String) });
});
