import { describe, expect, test } from 'vitest';
import { KeyedDice } from '../../src/engine/dice.ts';
import { runKey } from '../../src/engine/seed.ts';
import { leadOf } from '../../src/replay/lead.ts';

const TWO = [[0], [1]];

/** Fair walks to ±5, where the true chance is (5 + knot) / 10, scored by any evaluator. */
function walks(count, evaluate, seed = 'lead') {
  const dice = new KeyedDice(runKey(seed));
  return Array.from({ length: count }, (_, game) => {
    dice.begin(game);
    const positions = [];
    let knot = 0;
    for (; Math.abs(knot) < 5; knot += dice.chance(0.5) ? 1 : -1) {
      const score = evaluate((5 + knot) / 10, dice);
      positions.push({ step: positions.length, scores: [score, 1 - score] });
    }
    return { game, length: positions.length, result: 'win', reason: 'win', winners: [knot > 0 ? 0 : 1], positions };
  });
}

describe.each([
  ['starts an even game at 2%', (chance) => chance / (chance + 49 * (1 - chance))],
  ['never leaves 49% to 51%', (chance) => 0.49 + chance / 50],
])('an evaluator that %s', (_name, evaluate) => {
  // The exact figures are by gambler's ruin.
  test('gives the true figures', () => {
    const { record } = leadOf('base', ['a', 'b'], TWO, walks(400, evaluate));
    const truths = [
      [record.teams[0].prospects[0], 0.5],
      [record.changed, 2 / 3],
      [record.changes, 2],
      [record.comebacks, 3 / 7],
    ];
    for (const [{ low, high }, truth] of truths) {
      expect(low).toBeLessThan(truth);
      expect(high).toBeGreaterThan(truth);
      expect(high - low).toBeLessThan(truth);
    }
  });
});

test.each([
  ['did not clearly foretell', walks(200, (_, dice) => dice.roll(99) / 100)],
  ['did not clearly foretell', walks(200, (chance) => 1 - chance)],
  ['had the same result', walks(200, (chance) => chance).filter(({ winners }) => winners[0] === 0)],
  ['the sample has 49', walks(49, (chance) => chance)],
])('is left out, saying “%s”', (reason, games) => {
  expect(leadOf('base', ['a', 'b'], TWO, games)).toEqual({ leftOut: expect.stringContaining(reason) });
});

test('a lone team’s rival is the game, whose wins are not comebacks', () => {
  const games = walks(200, (chance) => chance).map((game) =>
    game.winners[0] === 0 ? { ...game, winners: [0, 1] } : { ...game, result: 'defeat', winners: [] },
  );
  const { record } = leadOf('base', ['a', 'b'], [[0, 1]], [...games, { result: 'capped', winners: [] }]);
  const wins = games.filter(({ result }) => result === 'win').length;
  expect(record).toMatchObject({ sampled: 201, finished: 200, comebacks: { of: wins } });
  expect(record.held[10]).toMatchObject({ count: 200, of: 200 });
});
