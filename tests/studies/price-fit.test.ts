import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeyedDice } from '../../src/engine/dice.ts';
import { runKey } from '../../src/engine/seed.ts';
import { fitClusters } from '../../src/stats/clustered-logistic.ts';
import { ratioOf } from '../../src/stats/ratio.ts';

/** Clusters of two observations that share a shock which the model knows nothing of. The true ratio is 2. */
function shocked(seed, count) {
  const dice = new KeyedDice(runKey(seed));
  const spread = () => (dice.roll(2001) - 1001) / 1000;
  return Array.from({ length: count }, () => {
    const [terms, shock] = [[spread(), spread()], spread()];
    const share = () => 1 / (1 + Math.exp(-(0.5 * terms[0] + terms[1] + 0.6 * shock + 0.1 * spread())));
    return [0, 1].map(() => ({ terms, share: share() }));
  });
}

test('the interval of a ratio holds the truth 95 times in 100, though observations come in twins', () => {
  const ratios = Array.from({ length: 1000 }, (_, seed) => ratioOf(fitClusters(shocked(seed, 80)), 1, 0));
  const covered = ratios.filter((ratio) => ratio === undefined || (ratio.low <= 2 && 2 <= ratio.high));
  expect(covered.length).toBeGreaterThan(930);
  expect(covered.length).toBeLessThan(975);
});

test("a ratio does not depend on the terms' units, and a repeated term is not distinct", () => {
  const property = fc.property(fc.nat(), fc.constantFrom(1e-4, 3, 1e5), (seed, scale) => {
    const clusters = shocked(seed, 200);
    const withTerms = (change) =>
      fitClusters(clusters.map((twins) => twins.map((one) => ({ ...one, terms: change(one.terms) }))));
    const plain = ratioOf(fitClusters(clusters), 1, 0);
    const scaled = ratioOf(
      withTerms(([a, b]) => [a * scale, b]),
      1,
      0,
    );
    expect(scaled.high / scale).toBeCloseTo(plain.high, 5);
    expect(withTerms(([a, b]) => [a, b, b * scale, 0]).isDistinct).toEqual([true, false, false, false]);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});
