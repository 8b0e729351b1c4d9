import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binsFor, sharesIn } from '../../src/report/bins.ts';

function distribution(values) {
  const shareOf = (holds) => values.filter(holds).length / values.length;
  return [...new Set(values)].map((value) => ({
    value,
    value_to: null,
    share: shareOf((other) => other === value),
    at_least: shareOf((other) => other >= value),
  }));
}

test('whole numbers get whole bins, which hold what counting finds', () => {
  const samples = fc.array(fc.integer({ min: -50, max: 500 }), { minLength: 1, maxLength: 60 });
  const property = fc.property(samples, (values) => {
    const rows = distribution(values);
    const bins = binsFor([rows], 20);
    expect([bins.start, bins.step].every(Number.isInteger)).toBe(true);
    expect(bins.count).toBeLessThanOrEqual(21);
    const counts = new Array(bins.count).fill(0);
    for (const value of values) counts[Math.floor((value - bins.start) / bins.step)]++;
    expect(sharesIn(bins, rows).map((share) => Math.round(share * values.length))).toEqual(counts);
  });
  fc.assert(property, { seed: 1 });
});

test('one freak value does not set the scale', () => {
  const values = [...Array.from({ length: 999 }, (_, index) => index % 10), 100_000];
  expect(binsFor([distribution(values)], 20)).toEqual({ start: 0, step: 1, count: 10, whole: true });
});

test('a stored bin is divided between the bins that it straddles', () => {
  const rows = [{ value: 0.75, value_to: 1.75, share: 1 }];
  expect(sharesIn({ start: 0, step: 1, count: 2, whole: false }, rows)).toEqual([0.25, 0.75]);
});
