import { expect, test } from 'vitest';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { printed } from '../support/studies.ts';

const run = (impact, keys = {}) => runHere({ game: fixture('bazaar'), games: 8000, impact, ...keys });

test('tells a card that wins games from one that only winners can afford', async () => {
  const results = await run({ metric: 'bought', early: 1, deny: ['buy hag', 'buy crown'] });
  // With two sides, strength is worth 0.2 of a win. A quarter of the sides have the hag early, and a third of the rest late.
  const truths = [
    ['denied', 'buy hag', 0.03],
    ['denied', 'buy crown', 0],
    ['early', 'hag', 0.04],
    ['observed', 'crown', 0.08],
    ['observed', 'hag', 0.06],
  ];
  expect(results.impact.map(({ method, subject }) => [method, subject])).toEqual(
    truths.map((truth) => truth.slice(0, 2)),
  );
  for (const [index, row] of results.impact.entries()) {
    expect(Math.abs(row.difference - truths[index][2])).toBeLessThan(row.ci_high - row.ci_low);
    expect(row.with - row.without).toBeCloseTo(row.difference, 12);
  }
  expect(printed(results)).toMatch(
    /^"buy hag" wins games: a side that is denied it loses [23]\.\d points\..*Winners often have "crown", but/,
  );
});

test('what is only observed is labelled so', async () => {
  expect(printed(await run({ metric: 'bought' }, { games: 2000 }))).toMatch(
    /^Sides that had "\w+" scored .* observed, not tested/,
  );
});

test('an action that nobody chose, or that does not exist, is not tested', async () => {
  const results = await run({ deny: ['buy hag', 'sulk', 'by crown'] }, { games: 100 });
  expect(results.impact.map(({ subject }) => subject)).toEqual(['buy hag']);
  expect(results.run.warnings.join()).toContain('Did you mean "buy crown"?');
  expect(printed(results)).toContain('never chose sulk');
});

test.each([
  [{}, 'bazaar', 'needs a metric to observe, or actions to deny'],
  [{ metric: 'bougt' }, 'bazaar', 'Did you mean "bought"?'],
  [{ metric: 'bust', early: 2 }, 'pig', 'has no round function'],
])('%j is refused', async (impact, game, message) => {
  await expect(run(impact, { game: fixture(game) })).rejects.toThrow(message);
});
