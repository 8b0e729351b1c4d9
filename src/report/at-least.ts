import type { DistributionRow } from '../results/rows.ts';
import { roundStep } from './bins.ts';

/** Amounts rarer than this do not stretch the thresholds. */
const RARE = 0.01;

/** Up to `most` round amounts worth asking "at least this much?" of. `rows` are one distribution, in rising order. */
export function thresholdsFor(rows: readonly DistributionRow[], most: number): number[] {
  const positive = rows.filter((row) => row.value > 0);
  if (positive.length <= most) return positive.map((row) => row.value);
  const whole = rows.every((row) => Number.isInteger(row.value));
  const top = (positive.findLast((row) => row.at_least >= RARE) ?? positive[positive.length - 1]).value;
  const step = roundStep(top / most, whole);
  const round = Array.from({ length: most }, (_, index) => Number(((index + 1) * step).toPrecision(12)));
  // Inside a stored bin the chance is unknown, so a threshold moves down to the bin's start.
  const known = round.map((amount) => rows.find((row) => straddles(row, amount))?.value ?? amount);
  return [...new Set(known)].filter((amount) => amount > 0 && amount <= top);
}

/** The share of values that reach `amount`, or `undefined` if it falls inside a stored bin. */
export function shareAtLeast(rows: readonly DistributionRow[], amount: number): number | undefined {
  if (rows.some((row) => straddles(row, amount))) return undefined;
  return rows.find((row) => row.value >= amount)?.at_least ?? 0;
}

function straddles({ value, value_to: end }: DistributionRow, amount: number): boolean {
  return end !== null && value < amount && amount < end;
}
