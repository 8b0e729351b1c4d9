import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shareAtLeast, thresholdsFor } from '../../src/report/at-least.ts';

/** The rows of distributions.csv for these values: exact, or in bins of the given width. */
function distribution(values, width) {
  const startOf = (value) => (width === null ? value : Math.floor(value / width) * width);
  return [...new Set(values.map(startOf))]
    .sort((a, b) => a - b)
    .map((value) => ({
      value,
      value_to: width === null ? null : value + width,
      at_least: values.filter((other) => other >= value).length / values.length,
    }));
}

test('the chance at every threshold is what counting gives, even where values are stored in bins', () => {
  const amounts = fc.array(fc.integer({ min: -20, max: 400 }), { minLength: 1, maxLength: 200, size: 'max' });
  const check = (wholes, scale, width) => {
    const values = wholes.map((value) => value / scale);
    const rows = distribution(values, width);
    const thresholds = thresholdsFor(rows, 6);
    expect(thresholds.length).toBeLessThanOrEqual(6);
    for (const amount of thresholds) {
      expect(shareAtLeast(rows, amount)).toBe(values.filter((value) => value >= amount).length / values.length);
    }
  };
  fc.assert(fc.property(amounts, fc.constantFrom(1, 10), fc.constantFrom(null, 4, 16), check), { seed: 1 });
});

test('thresholds are round, and one freak value does not stretch them', () => {
  const values = [...Array.from({ length: 300 }, (_, index) => index % 13), 9000];
  expect(thresholdsFor(distribution(values, null), 6)).toEqual([2, 4, 6, 8, 10, 12]);
});

test('no chance is given for an amount inside a bin', () => {
  expect(shareAtLeast(distribution([1, 5, 6], 4), 6)).toBeUndefined();
});

test('where misses are common, the first threshold is any damage at all', () => {
  const values = Array.from({ length: 300 }, (_, index) => (index % 2) * (1 + (index % 31)));
  expect(thresholdsFor(distribution(values, null), 6)).toEqual([1, 5, 10, 15, 20, 25]);
});
