import { describe, expect, test } from 'vitest';
import { defineGame, int, metric, table, win } from '../../src/engine/index.ts';
import { checkGame, playGame, rulesFor } from '../../src/testing/index.ts';
import pig from '../fixtures/pig.ts';
import { inEmptyFolder, write } from '../input/folder.ts';
import { fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

inEmptyFolder();

/** Each side hires one unit, and the stronger wins. */
const hire = defineGame({
  name: 'hire',
  params: { units: table({ power: int(1) }, { ant: {}, bee: { power: 2 } }) },
  metrics: { power: metric() },
  validate: ({ units }) => (units.ant.power > 50 ? 'No ant is that strong.' : undefined),
  prepare: ({ units }) => ({ names: Object.keys(units) }),
  sides: () => ['left', 'right'],
  setup: () => ({ powers: [] as number[] }),
  actor: (state) => state.powers.length,
  actions: (_state, { tables }) => tables.names,
  apply(state, name, { params, emit }) {
    emit.power(params.units[name].power, state.powers.length, name);
    state.powers.push(params.units[name].power);
  },
  outcome: ({ powers }) => (powers.length < 2 ? undefined : win(powers[0] >= powers[1] ? 0 : 1)),
  agents: { first: (_state, actions) => actions[0] },
});

test('playGame plays the very games of a run', async () => {
  const keys = { seed: 'same', params: { target: 20 }, agents: ['random', 'greedy'] };
  await runHere({ game: fixture('pig'), games: 12, ...keys }, { out: 'out', report: false, gamesCsv: true });
  const played = Array.from({ length: 12 }, (_, game) => playGame(pig, { ...keys, game }));
  expect(played.map(({ winners, actions }) => [winners.join('+'), String(actions.length)])).toEqual(
    readCsv('out/games.csv').map(({ winners, length }) => [winners, length]),
  );
});

test('an agent may be a function, and all that happened is given back', () => {
  expect(playGame(hire, { agents: { right: (_state, actions) => actions[1] } })).toMatchObject({
    state: { powers: [1, 2] },
    winners: ['right'],
    actions: [
      { side: 0, action: 'ant' },
      { side: 1, action: 'bee' },
    ],
    events: [
      { metric: 'power', amount: 1, side: 0, subject: 'ant' },
      { metric: 'power', amount: 2, side: 1, subject: 'bee' },
    ],
  });
  expect(playGame(hire, { agents: { use: 'first', forbid: ['ant'] } }).state.powers).toEqual([2, 2]);
  expect(playGame(hire, { maxSteps: 1 })).toMatchObject({ outcome: undefined, winners: [] });
});

test('all three read a sheet, and then the settings that refine it', () => {
  write({ 'u.csv': '\uFEFFName;Power;Notes\r\nant;7;x\r\nwasp;9;y\r\n' });
  const params = { units: 'u.csv', 'units.wasp.power': '11' };
  expect(rulesFor(hire, params)).toEqual({
    params: { units: { ant: { power: 7 }, bee: { power: 2 }, wasp: { power: 11 } } },
    tables: { names: ['ant', 'bee', 'wasp'] },
  });
  expect(playGame(hire, { params, agents: ['first', () => 'wasp'] }).state.powers).toEqual([7, 11]);
  expect(checkGame(hire, { params, games: 2 })).toMatchObject({
    faults: [],
    warnings: expect.arrayContaining([expect.stringMatching(/u\.csv.*Notes/)]),
  });
});

describe('bad options are refused by name', () => {
  test.each([
    [{ params: { units: 'u.csv' } }, /^u.csv, row 2, column B: /],
    [{ params: { 'units.ant.power': 51 } }, /No ant is that strong/],
    [{ agents: 'frist' }, /Did you mean "first"/],
    [{ agents: { rigth: 'first' } }, /Did you mean "right"/],
    [{ agents: ['first'] }, /one agent for each side/],
    [{ agents: () => 'moth' }, /moth/],
    [{ games: 5 } as never, /Unknown option "games"/],
    [{ game: -1 }, /game must be a whole number/],
  ])('%j', (options, message) => {
    write({ 'u.csv': 'name,power\nant,lots' });
    expect(() => playGame(hire, options)).toThrow(message);
  });
});
