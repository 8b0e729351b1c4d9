import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { criticalValue, meanInterval, shareInterval, wilson } from '../../src/stats/intervals.ts';
import { Sample } from '../../src/stats/sample.ts';

function summaryOf(values) {
  const sample = new Sample();
  for (const value of values) sample.add(value);
  return sample.summary();
}

/** The share of 4,000 simulated intervals that hold the truth. */
function coverage(truth, count, draw, intervalOf) {
  const random = seedrandom(`${truth} ${count}`);
  let covered = 0;
  for (let trial = 0; trial < 4000; trial++) {
    const { low, high } = intervalOf(Array.from({ length: count }, () => draw(random())));
    covered += low <= truth && truth <= high;
  }
  return covered / 4000;
}

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i is Newcombe's (1998)", (wins, games, low, high) => {
  expect(wilson(wins, games).low).toBeCloseTo(low, 4);
  expect(wilson(wins, games).high).toBeCloseTo(high, 4);
});

test.each([
  [0.5, 200],
  [0.3, 50],
  [0.05, 100],
  [0.98, 300],
])("Wilson's interval covers a rate of %f from %i games about 95 times in 100", (rate, games) => {
  const intervalOf = (wins) => wilson(wins.filter(Boolean).length, games);
  expect(Math.abs(coverage(rate, games, (luck) => luck < rate, intervalOf) - 0.95)).toBeLessThan(0.025);
});

test.each([
  [0.3, 0.4],
  [0.05, 0.9],
  [0.02, 0.05],
])('the interval of a score covers it with %f won and %f drawn', (won, drawn) => {
  const score = (luck) => (luck < won ? 1 : luck < won + drawn ? 0.5 : 0);
  const covered = coverage(won + drawn / 2, 200, score, (scores) => shareInterval(summaryOf(scores)));
  expect(covered).toBeGreaterThan(0.935);
  expect(covered).toBeLessThan(0.98);
});

test("without draws, the interval of a score is Wilson's, and both stay within 0 and 1", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(0, 1), { minLength: 1, maxLength: 60 }), (wins) => {
      const expected = wilson(wins.filter(Boolean).length, wins.length);
      const { low, high } = shareInterval(summaryOf(wins));
      expect(low).toBeCloseTo(expected.low, 12);
      expect(high).toBeCloseTo(expected.high, 12);
      expect(expected.low >= 0 && expected.low < expected.high && expected.high <= 1).toBe(true);
    }),
    { seed: 1 },
  );
});

test('the interval of a mean covers it from few values, and one value gives none', () => {
  const covered = coverage(
    0.5,
    8,
    (luck) => luck,
    (values) => meanInterval(summaryOf(values)),
  );
  expect(Math.abs(covered - 0.95)).toBeLessThan(0.02);
  expect(meanInterval(summaryOf([3]))).toBeUndefined();
  expect(meanInterval(summaryOf([3, 3, 3, 3]))).toBeUndefined();
  expect(meanInterval(summaryOf(Array(10).fill(3)))).toEqual({ low: 3, high: 3 });
});

test.each([
  [0.05, 1, 12.706],
  [0.05, 10, 2.228],
  [0.01, 30, 2.75],
  [0.05, 1000, 1.962],
  [0.05, Infinity, 1.96],
])('the critical value at %f with %d degrees of freedom is that of the printed tables', (alpha, freedom, value) => {
  expect(criticalValue(alpha, freedom)).toBeCloseTo(value, 3);
});
