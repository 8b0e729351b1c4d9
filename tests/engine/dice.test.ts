import jStat from 'jstat';
import { expect, test } from 'vitest';
import { KeyedDice } from '../../src/engine/dice.ts';
import { runKey } from '../../src/engine/seed.ts';

function diceAt(game, seed = '1') {
  const dice = new KeyedDice(runKey(seed));
  dice.begin(game);
  return dice;
}

const rolls = (dice, count = 8) => Array.from({ length: count }, () => dice.roll(1000));

/** Pearson's test that each of `cells` outcomes is as likely as the rest, in the first rolls of 60,000 games. */
function expectEven(cells, outcomeOf) {
  const dice = diceAt(0);
  const counts = new Map();
  for (let game = 0; game < 60_000; game++) {
    dice.begin(game);
    const outcome = outcomeOf(dice);
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  const expected = 60_000 / cells;
  const spread = [...counts.values()].reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  expect(counts.size).toBe(cells);
  expect(spread).toBeLessThan(jStat.chisquare.inv(0.9999, cells - 1));
}

test.each([
  ['two rolls', 36, (dice) => `${dice.roll(6)} ${dice.roll(6)}`],
  ['two streams', 36, (dice) => `${dice.stream('a').roll(6)} ${dice.stream('b').roll(6)}`],
  ["two units' streams", 36, (dice) => `${dice.stream('a', 0).roll(6)} ${dice.stream('a', 1).roll(6)}`],
  ['a shuffle', 24, (dice) => dice.shuffle([1, 2, 3, 4]).join()],
  ['a pick and a chance', 6, (dice) => `${dice.pick('abc')} ${dice.chance(0.5)}`],
])('every outcome of %s is equally likely', (_, cells, outcomeOf) => expectEven(cells, outcomeOf));

test("a game's first roll tells nothing of the next game's", () => {
  let last = 1;
  expectEven(36, (dice) => {
    const before = last;
    last = dice.roll(6);
    return `${before} ${last}`;
  });
});

test('an extra roll in one stream leaves the others as they were', () => {
  const dice = diceAt(5);
  rolls(dice);
  rolls(dice.stream('move'));
  rolls(dice.stream('hit', 2));
  expect(rolls(dice.stream('hit', 1))).toEqual(rolls(diceAt(5).stream('hit', 1)));
});

test('asking again continues a stream, and a new game starts it afresh', () => {
  const dice = diceAt(3);
  expect([...rolls(dice.stream('hit'), 3), ...rolls(dice.stream('hit'), 5)]).toEqual(rolls(diceAt(3).stream('hit')));
  dice.begin(4);
  expect(rolls(dice.stream('hit'))).toEqual(rolls(diceAt(4).stream('hit')));
});

test('names, units, games and seeds that read alike are kept apart', () => {
  const streams = [
    diceAt(1).stream('a', 11),
    diceAt(1).stream('a1', 1),
    diceAt(1).stream('a11'),
    diceAt(11),
    diceAt(1, '11'),
  ];
  expect(new Set(streams.map((dice) => rolls(dice).join())).size).toBe(streams.length);
});

test.each([0, 2.5, Number.NaN, undefined])('a die of %s faces is refused', (faces) => {
  expect(() => diceAt(0).roll(faces)).toThrow('whole number of faces');
});

test('a chance outside 0 to 1 is an error, but for rounding', () => {
  const dice = new KeyedDice([1, 2, 3, 4]);
  expect(() => dice.chance(50)).toThrow('from 0 to 1, not 50. For 50%, write 50 / 100');
  for (const p of [-0.1, 1.01, Infinity, NaN, '0.5']) expect(() => dice.chance(p)).toThrow(RangeError);
  expect([0, 1, 0.3 - 0.1 - 0.2, 1 + 2 ** -52].map((p) => dice.chance(p))).toEqual([false, true, false, true]);
});
