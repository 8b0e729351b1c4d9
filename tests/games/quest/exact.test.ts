import { expect, test } from 'vitest';
import { rulesOf } from '../../../src/engine/game.ts';
import { playOf } from '../../../src/engine/match.ts';
import { silentEmit } from '../../../src/engine/metrics.ts';
import { valuesOf } from '../../../src/engine/resolve-params.ts';
import { STAY } from '../../../src/games/quest/actions.ts';
import { OBJECTIVE, ROOM } from '../../../src/games/quest/dungeon.ts';
import { enemyPhase } from '../../../src/games/quest/enemy-phase.ts';
import quest from '../../../src/games/quest/index.ts';
import { attackOf } from '../../../src/games/quest/odds.ts';
import { seededDice } from '../../support/play.ts';
import { position } from './position.ts';

const FACES = [1, 2, 3, 4, 5, 6];
const SAMPLE = 40_000;
const rules = rulesOf(quest, valuesOf(quest.params, {}));
const mean = (items, value) => items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;
const total = (game, metric) => game.emitted(metric).reduce((sum, [amount]) => sum + amount, 0);

const dice = seededDice();
const starts = Array.from({ length: SAMPLE }, (_, game) => {
  dice.begin(game);
  return quest.setup(playOf(rules, dice, silentEmit(quest.metrics)));
});

/** Within four standard errors. */
function expectMean(value, exact) {
  const found = mean(starts, value);
  const variance = mean(starts, (state) => (Number(value(state)) - found) ** 2);
  expect(Math.abs(found - exact)).toBeLessThan(4 * Math.sqrt(variance / SAMPLE));
}

/** One game for each of the 36 pairs of dice. A miss leaves its second die unrolled. */
const everyRoll = (hitOn, act) =>
  FACES.flatMap((hit) => FACES.map((damage) => act(hit < hitOn ? [hit] : [hit, damage])));

test('enemies appear in the first turn 2 times in 19', () => {
  expectMean((state) => state.enemies.length > 0, 2 / 19);
});

test('the objective room is as likely to be any card from the 7th to the 13th', () => {
  const positionOf = (state) => state.dungeon.deck.indexOf(OBJECTIVE) + 1;
  for (let card = 7; card <= 13; card++) expectMean((state) => positionOf(state) === card, 1 / 7);
  expect(starts.filter((state) => positionOf(state) < 7)).toEqual([]);
  expectMean(positionOf, 10);
});

test('the other 12 cards are drawn from 6 rooms and 11 corridors, without replacement', () => {
  const roomsIn = (state) => state.dungeon.deck.filter((card) => card === ROOM).length;
  expectMean(roomsIn, (12 * 6) / 17);
  expect([...new Set(starts.map(roomsIn))].sort()).toEqual([1, 2, 3, 4, 5, 6]);
});

test('the wounds die, with a 1 rerolled once, has a mean of 47/12', () => {
  const die = (state) => state.warriors[0].startingWounds - rules.params.warriors.sergeant.wounds;
  expectMean(die, 47 / 12);
  expectMean((state) => die(state) === 1, 1 / 36);
});

test("a sergeant's blow at a Guardsman hits 2 in 3, kills 4 in 9, and averages 7/3 with overkill", () => {
  const foes = [
    ['guardsman', 2, 1],
    ['brute', 11, 1],
  ];
  const party = [
    ['sergeant', 1, 1],
    ['gunner', 0, 1],
  ];
  const games = everyRoll(3, (rolls) => {
    const game = position('CC', party, foes);
    game.apply(STAY);
    game.fight(2, 1, rolls);
    return game;
  });
  expect(mean(games, (game) => total(game, 'damage') > 0)).toBeCloseTo(2 / 3, 12);
  expect(mean(games, (game) => total(game, 'kills'))).toBeCloseTo(4 / 9, 12);
  expect(mean(games, (game) => total(game, 'damage') + total(game, 'overkill'))).toBeCloseTo(7 / 3, 12);
  expect(games.map((game) => game.emitted('damage').length)).toEqual(Array(36).fill(1));
});

test("a Gretchin's shot at the sergeant averages 1/6", () => {
  const games = everyRoll(5, (rolls) => {
    const game = position('CC', [['sergeant', 1, 1]], [['gretchin', 7, 1]]);
    game.withRolls(rolls, (play) => enemyPhase(game.state, play));
    return game;
  });
  expect(mean(games, (game) => total(game, 'damage'))).toBeCloseTo(1 / 6, 12);
});

test("the scripts' odds agree with sums done by hand", () => {
  const [gretchin, guardsman, , , , brute] = rules.tables.odds.duels[0];
  expect(gretchin.gunHarm).toBeCloseTo(1 / 6, 12);
  // Two blows that hit half the time, for 2D6 − 1.
  expect(brute.meleeHarm).toBeCloseTo(6, 12);
  // Each hit comes after 3/2 blows. A Guardsman needs a second hit on a 1 or 2, and a third after 1 and 1.
  expect(guardsman.blowsToKill[3]).toBeCloseTo(1.5 * (1 + 2 / 6 + 1 / 36), 12);
});

test.each([
  [1, [4, 4, 5, 6, 6, 6, 6, 6, 6, 6]],
  [2, [3, 4, 4, 4, 5, 5, 6, 6, 6, 6]],
  [3, [2, 3, 4, 4, 4, 4, 5, 5, 5, 6]],
  [5, [2, 2, 3, 3, 4, 4, 4, 4, 4, 4]],
  [10, [2, 2, 2, 2, 3, 3, 3, 3, 3, 4]],
])('weapon skill %i hits skills 1 to 10 on %j', (ws, needed) => {
  const [model] = rules.tables.party;
  expect(needed.map((_, index) => attackOf({ ...model, ws }, 'melee', { ...model, ws: index + 1 }).hitOn)).toEqual(
    needed,
  );
});
