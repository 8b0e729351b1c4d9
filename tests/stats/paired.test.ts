import fc from 'fast-check';
import { sampleVariance } from 'simple-statistics';
import { expect, test } from 'vitest';
import { pairedMeanInterval, pairedRateInterval } from '../../src/stats/paired.ts';

/** Of `count` pairs, `up` differ by +1 and `down` by −1. */
function pairs(count, up, down) {
  const mean = (up - down) / count;
  return { count, mean, variance: count < 2 ? 0 : (up + down - count * mean ** 2) / (count - 1) };
}

function binomial(count, chance) {
  const odds = [(1 - chance) ** count];
  for (let k = 1; k <= count; k++) odds.push((odds[k - 1] * (count - k + 1) * chance) / (k * (1 - chance)));
  return odds;
}

test("the interval is Bonett and Price's, as worked from the discordant pairs", () => {
  const counts = fc.tuple(fc.nat(500), fc.nat(500), fc.integer({ min: 1, max: 5000 }));
  const property = fc.property(counts, ([up, down, alike]) => {
    const count = up + down + alike;
    const [p, q] = [(up + 1) / (count + 2), (down + 1) / (count + 2)];
    const reach = 1.959964 * Math.sqrt((p + q - (p - q) ** 2) / (count + 2));
    const { low, high } = pairedRateInterval(pairs(count, up, down), 1);
    expect(low).toBeCloseTo(Math.max(-1, p - q - reach), 6);
    expect(high).toBeCloseTo(Math.min(1, p - q + reach), 6);
  });
  fc.assert(property, { seed: 1 });
});

/** Exactly, over every outcome of `count` pairs that part one way with the chance `p` and the other with `q`. */
function coverage(count, p, q) {
  let covered = 0;
  for (const [up, chanceOfUp] of binomial(count, p).entries()) {
    if (chanceOfUp < 1e-12) continue;
    for (const [down, chanceOfDown] of binomial(count - up, q / (1 - p)).entries()) {
      if (chanceOfDown < 1e-12) continue;
      const { low, high } = pairedRateInterval(pairs(count, up, down), 1);
      if (low <= p - q && p - q <= high) covered += chanceOfUp * chanceOfDown;
    }
  }
  return covered;
}

test.each([
  [1000, 0.001, 0],
  [1000, 0.01, 0.005],
  [200, 0.1, 0],
  [30, 0.3, 0.1],
])('of %i pairs that part %f one way and %f the other, it covers the truth', (count, p, q) => {
  expect(coverage(count, p, q)).toBeGreaterThan(0.94);
  if (p >= 0.1) expect(coverage(count, p, q)).toBeLessThan(0.97);
});

test('two fair coins are called different 5.0% of the time', () => {
  expect(1 - coverage(200, 0.25, 0.25)).toBeCloseTo(0.05, 3);
});

test("a mean's interval is Student's on Cushny and Peebles' sleep data, and wider for pairs that seldom part", () => {
  const gains = [1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4];
  const { low, high } = pairedMeanInterval({ count: 10, mean: 1.58, variance: sampleVariance(gains) }, 0);
  expect([low, high]).toEqual([expect.closeTo(0.70011, 4), expect.closeTo(2.45989, 4)]);
  expect(pairedMeanInterval({ count: 100, mean: 0, variance: 0 }, 2).high).toBeCloseTo(1.984 * 0.02, 4);
});

test('a few values that are all alike give no interval', () => {
  expect(pairedMeanInterval({ count: 3, mean: 1, variance: 0 }, 0)).toBeUndefined();
  expect(pairedMeanInterval({ count: 50, mean: 1, variance: 0 }, 0)).toEqual({ low: 1, high: 1 });
});
