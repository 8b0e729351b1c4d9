import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { ExactSum } from '../../src/stats/exact-sum.ts';
import { Histogram, quantileOf } from '../../src/stats/histogram.ts';
import { Cursor } from '../../src/stats/packing.ts';
import { Sample } from '../../src/stats/sample.ts';

/** Adds the values in batches of `size`, and merges the batches through JSON as the runner does. */
function merged(Kind, values, size) {
  const whole = new Kind();
  for (let from = 0; from < values.length; from += size) {
    const part = new Kind();
    for (const value of values.slice(from, from + size)) part.add(value);
    const packed = [];
    part.pack(packed);
    whole.absorb(new Cursor(JSON.parse(JSON.stringify(packed))));
  }
  return whole;
}

test('a sum is the nearest double to the exact one, in any batches', () => {
  const term = fc.tuple(fc.integer(), fc.nat(150));
  fc.assert(
    fc.property(fc.array(term), fc.integer({ min: 1, max: 9 }), (terms, size) => {
      const exact = terms.reduce((sum, [digits, shift]) => sum + (BigInt(digits) << BigInt(shift)), 0n);
      const values = terms.map(([digits, shift]) => digits * 2 ** (shift - 80));
      expect(merged(ExactSum, values, size).value()).toBe(Number(exact) * 2 ** -80);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a small spread survives a large mean, and equal values have none', () => {
  expect(merged(Sample, [1e12 + 1, 1e12 + 2, 1e12 + 3], 2).summary()).toEqual({
    count: 3,
    mean: 1e12 + 2,
    variance: 1,
  });
  expect(merged(Sample, new Array(1000).fill(0.1), 7).summary().variance).toBe(0);
});

test('whole numbers are counted exactly', () => {
  const bins = merged(Histogram, [3, 1, 3, -2, 3], 2).bins();
  expect(bins.map(({ from, to, count }) => [from, to, count])).toEqual([
    [-2, null, 1],
    [1, null, 1],
    [3, null, 3],
  ]);
});

test.each([
  ['fractions', (luck) => luck * 10 - 5, 256],
  ['a long tail', (luck) => 1 / luck ** 3, 256],
  ['many whole numbers', (luck) => Math.floor(luck * 1e9), 10_000],
])('with %s, bins are few, hold what they say, and do not depend on order', (_, draw, most) => {
  const random = seedrandom('bins');
  const values = Array.from({ length: 15_000 }, () => draw(random()));
  const sorted = values.toSorted((a, b) => a - b);
  const histogram = merged(Histogram, values, 997);
  const bins = histogram.bins();
  expect(bins.length).toBeLessThanOrEqual(most);
  expect(merged(Histogram, sorted, 50).bins()).toEqual(bins);

  let seen = 0;
  for (const { from, to, count } of bins) {
    expect(sorted[seen] >= from && sorted[seen + count - 1] < to).toBe(true);
    seen += count;
  }
  expect(seen).toBe(values.length);
  expect(Math.abs(quantileOf(bins, 0.5, histogram) - sorted[7499])).toBeLessThanOrEqual(
    (bins[0].to - bins[0].from) / 2,
  );
});
