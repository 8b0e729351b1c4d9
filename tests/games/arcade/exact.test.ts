import { expect, test } from 'vitest';
import arcade from '../../../src/games/arcade/index.ts';
import { fireAt, sliceAt } from '../../../src/games/arcade/state.ts';
import { meanDamage } from '../../../src/games/arcade/tables.ts';
import { interceptor, position, tank } from './position.ts';

const everyRoll = (count, faces = 6) =>
  count === 0
    ? [[]]
    : everyRoll(count - 1, faces).flatMap((rest) => Array.from({ length: faces }, (_, face) => [face + 1, ...rest]));

/** Fires once with every possible roll of the dice. */
function shots(unit, range, locked, settings = {}) {
  const game = position([unit(0, 0)], [tank(range, 0)], { collateral: 0, ...settings });
  const damages = everyRoll(range + Number(locked), game.rules.params.dieFaces).map((rolls) => {
    const state = structuredClone(game.state);
    state.units[1].endurance = 50;
    if (locked) state.units[0].lock = 1;
    game.withRolls(rolls, (play) => arcade.apply(state, fireAt(1), play));
    return 50 - state.units[1].endurance;
  });
  return {
    hit: damages.filter(Boolean).length / damages.length,
    mean: damages.reduce((sum, damage) => sum + damage) / damages.length,
    odds: game.rules.tables.odds[locked ? 'locked' : 'unlocked'][range],
  };
}

test.each([
  ['tank', 1, false, 5 / 6, 10 / 3],
  ['tank', 2, false, 25 / 36, 20 / 9],
  ['tank', 3, false, 125 / 216, 175 / 108],
  ['interceptor', 1, false, 5 / 6, 7 / 3],
  ['interceptor', 2, false, 25 / 36, 11 / 6],
  ['interceptor', 3, false, 125 / 216, 157 / 108],
  ['tank', 1, true, 35 / 36, 40 / 9],
  ['tank', 2, true, 25 / 27, 185 / 54],
  ['tank', 3, true, 125 / 144, 299 / 108],
])('a shot has its exact hit chance and mean: %s, range %i, locked %s', (row, range, locked, hit, mean) => {
  const fired = shots(row === 'tank' ? tank : interceptor, range, locked);
  expect([fired.hit, fired.mean]).toEqual([hit, mean]);
  expect(fired.odds.atLeast[1]).toBeCloseTo(hit, 12);
  expect(meanDamage(fired.odds, row === 'tank' ? 6 : 3)).toBeCloseTo(mean, 12);
});

test.each([0, 3])("the scripts' odds follow other dice: a d8 that misses on %i", (missOn) => {
  const { hit, mean, odds } = shots(tank, 2, true, { dieFaces: 8, missOn });
  expect(odds.atLeast[1]).toBeCloseTo(hit, 12);
  expect(meanDamage(odds, 6)).toBeCloseTo(mean, 12);
});

test('a shot at range 10 needs ten dice without a 1, a chance of 0.1615', () => {
  const game = position([tank(0, 0)], [tank(10, 0)]);
  game.apply(fireAt(1), [6, 6, 6, 6, 6, 6, 6, 6, 6, 2]);
  expect(game.units[1].endurance).toBe(4);
  expect(game.rules.tables.odds.unlocked[10].atLeast[1]).toBeCloseTo(0.1615, 4);
});

test.each([
  [tank, 28],
  [interceptor, 48],
])('on open floor a tank can move to 28 cells and an interceptor to 48 (%#)', (unit, cells) => {
  // No part of the map is open enough, so count the quadrant in a corner, less one of its two edges.
  const game = position([unit(0, 0)], [tank(14, 14)]);
  const edge = [1, 2, 3, 4, 5].filter((x) => game.canReach(x, 0));
  expect(4 * (game.offered('move').length - edge.length)).toBe(cells);
});

test('with two slices, an interceptor that starts above a fresh tank destroys it for 8 points', () => {
  const game = position([interceptor(0, 0)], [tank(0, 0), tank(9, 9)], { slices: 2 });
  game.apply(sliceAt(1));
  game.apply(sliceAt(1));
  expect([game.state.movePoints, game.units[1].endurance]).toEqual([0, 0]);
});

test('an unlocked shot at an interceptor from range 1 hits the tank below once in 54', () => {
  const hits = everyRoll(1).flatMap(([face]) =>
    everyRoll(1, 9).filter(([spot]) => {
      const game = position([tank(0, 1)], [interceptor(1, 1), tank(1, 1)]);
      game.apply(fireAt(1), face === 1 ? [face, spot] : [face]);
      return game.units[2].endurance < 6;
    }),
  );
  expect(hits).toHaveLength(1);
});
