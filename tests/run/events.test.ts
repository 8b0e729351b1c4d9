import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { playBatch } from '../../src/play/play-batch.ts';
import { remarkOf, settle } from '../../src/run/events.ts';
import { read, run } from '../../src/run/tasks.ts';
import { gameWith, inEmptyFolder, skirmish, write } from '../input/folder.ts';
import { fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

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

test('progress has the figures so far, and the last are those of the results', async () => {
  const events = [];
  const task = { emit: (event) => events.push(event), stopSignal: () => new AbortController().signal, hangsAfter() {} };
  const pool = { capacity: 1, play: (batch) => playBatch(batch), close: async () => {} };
  const request = { source: { game: fixture('pig'), games: 150 }, report: false, pool };
  expect(await run(request, task)).toEqual({ status: 'complete', folder: join('results', 'pig') });
  const progress = events.filter(({ type }) => type === 'progress');
  expect(progress[0]).toMatchObject({ done: 0, total: 150, hasAnyEnded: false, winRates: [] });
  const near = (cell) => expect.closeTo(Number(cell), 3);
  expect(progress.at(-1)).toMatchObject({
    done: 150,
    hasAnyEnded: true,
    winRates: readCsv('results/pig/win-rates.csv').map(({ side, win_rate, ci_low, ci_high }) => ({
      side,
      winRate: near(win_rate),
      low: near(ci_low),
      high: near(ci_high),
    })),
  });
  expect(events.at(-1)).toMatchObject({ type: 'warning', text: expect.stringMatching(/games/) });
});

describe('a run whose games reach maxSteps', () => {
  const members = `params: { ends: int(0) }, setup: ({ dice, params }) => ({ ends: dice.roll(10) <= params.ends }),
    outcome: ({ ends }) => (ends ? win(0) : undefined),`;
  const play = (keys) => runHere({ game: './g.ts', maxSteps: 5, games: 400, ...keys });

  test('is stopped if the first twenty all do', async () => {
    write({ 'g.ts': gameWith(members) });
    await expect(play({ games: 1e9 })).rejects.toThrow(/first 20 games were all capped/);
  });

  test('goes on if one of them ends, or those of another variant', async () => {
    write({ 'g.ts': gameWith(members) });
    expect((await play({ params: { ends: 3 } })).run.complete).toBe(true);
    expect((await play({ sweep: { params: { ends: [0, 10] } } })).run.complete).toBe(true);
  });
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

test('games of training count as games that have ended', async () => {
  const events = [];
  const task = { emit: (event) => events.push(event), stopSignal: () => new AbortController().signal, hangsAfter() {} };
  const slowly = async (batch) => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    return playBatch(batch);
  };
  const pool = { capacity: 1, play: slowly, close: async () => {} };
  await run({ source: { game: 'arcade', train: { games: 100 } }, report: false, pool }, task);
  const inTraining = events.filter(({ type, done, winRates }) => type === 'progress' && done > 0 && !winRates.length);
  expect(new Set(inTraining.map(({ hasAnyEnded }) => hasAnyEnded))).toEqual(new Set([true]));
});
