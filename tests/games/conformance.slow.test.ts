import * as games from 'evenkeel/games';
import { checkGame } from 'evenkeel/testing';
import { describe, expect, test } from 'vitest';
import { KeyedDice } from '../../src/engine/dice.ts';
import { objectionsTo } from '../../src/engine/game.ts';
import { scalarsOf } from '../../src/engine/param-paths.ts';
import { resolveParams, valuesOf } from '../../src/engine/resolve-params.ts';
import { runKey } from '../../src/engine/seed.ts';
import { builtInGames } from '../../src/games/built-in.ts';

/** For a longer search: CONFIGURATIONS=200 npm run test:system -- conformance */
const CONFIGURATIONS = Number(process.env.CONFIGURATIONS ?? 3);
const CHANGES = 12;

const PLAYER_COUNTS = {
  interlopers: [2, 3, 4].map((players) => ({ players })),
  mayhem: [2, 3, 4, 5, 6].map((players) => ({ players })),
  quest: [['scout'], ['sergeant', 'medic'], ['sergeant', 'gunner', 'scout', 'medic', 'gunner']].map((party) => ({
    party,
  })),
};

/** Numbers stay within three times their value, so that games stay short; the least is tried often. */
function randomValue({ param, value }, values, dice) {
  if (param.kind === 'bool') return !value;
  if (param.kind === 'choice') return dice.pick(param.choices);
  if (param.kind === 'rowOf') return dice.pick(['', ...Object.keys(values[param.table])]);
  if (param.kind === 'text') return value;
  const least = param.min ?? 0;
  const most = Math.min(param.max ?? Infinity, 3 * Math.abs(value) + 2);
  if (dice.chance(0.2)) return least;
  const drawn = least + ((most - least) * dice.roll(100)) / 100;
  return param.kind === 'int' ? Math.round(drawn) : drawn;
}

/** Changes one value at a time, and keeps each change that the game allows. */
function randomSettings(game, start, dice) {
  const defaults = valuesOf(game.params);
  const scalars = scalarsOf(game.params, defaults).filter(({ path }) => !(path in start));
  // Cells far outnumber the rest, so the kind of value is drawn first.
  const pools = [undefined, undefined, 'table', 'force'].map((kind) => scalars.filter(({ within }) => within === kind));
  let settings = start;
  for (let change = 0; change < CHANGES; change++) {
    const scalar = dice.pick(dice.pick(pools.filter((pool) => pool.length > 0)));
    const tried = { ...settings, [scalar.path]: randomValue(scalar, defaults, dice) };
    const { values, problems } = resolveParams(game.params, tried);
    if (problems.length === 0 && objectionsTo(game, values).length === 0) settings = tried;
  }
  return settings;
}

test('every built-in game is exported', () => {
  expect(Object.keys(games).sort()).toEqual(Object.keys(builtInGames).sort());
});

describe.each(Object.entries(games))('%s', (name, game) => {
  const starts = PLAYER_COUNTS[name] ?? [{}];
  const scripts = Object.keys(game.agents).length;
  const sound = { faults: [], warnings: [] };

  test('keeps the contract with its defaults, under every agent', () => {
    expect(checkGame(game, { games: scripts + 4, timeout: 120 })).toMatchObject(sound);
  });

  const seeds = Array.from({ length: Math.max(CONFIGURATIONS, starts.length) }, (_, seed) => seed);
  test.each(seeds)('keeps the contract with random parameters %i', (seed) => {
    const params = randomSettings(game, starts[seed % starts.length], new KeyedDice(runKey(`${name} ${seed}`)));
    expect(checkGame(game, { params, seed, games: 2, timeout: 120 }), JSON.stringify(params)).toMatchObject(sound);
  });
});
