import type { DistributionRow, MetricRow } from '../findings/rows.ts';
import { wilson } from '../stats/intervals.ts';
import { roundStep } from './bins.ts';

/** Amounts rarer than this do not stretch the thresholds. */
const RARE = 0.01;
const COMMON = 0.1;
const Z = 1.96;

/** Up to `most` round amounts worth asking "at least this much?" of. `rows` are one distribution, in rising order. */
export function thresholdsFor(rows: readonly DistributionRow[], most: number): number[] {
  const positive = rows.filter((row) => row.value > 0);
  if (positive.length <= most) return positive.map((row) => row.value);
  const whole = rows.every((row) => Number.isInteger(row.value));
  const top = (positive.findLast((row) => row.at_least >= RARE) ?? positive[positive.length - 1]).value;
  // Finer steps are worth more than a last threshold at the very top.
  const step = roundStep(top / (most + 2), whole);
  const round = Array.from({ length: most }, (_, index) => Number(((index + 1) * step).toPrecision(12)));
  // Where misses are common, the chance of any damage at all comes first.
  if (whole && positive[0].at_least < 1 - COMMON) round.unshift(1);
  // Inside a stored bin the chance is unknown, so a threshold moves down to the bin's start.
  const known = round.map((amount) => rows.find((row) => straddles(row, amount))?.value ?? amount);
  return [...new Set(known)].filter((amount) => amount > 0 && amount <= top).slice(0, most);
}

/** The share of values that reach `amount`, or `undefined` if it falls inside a stored bin. */
export function shareAtLeast(rows: readonly DistributionRow[], amount: number): number | undefined {
  if (rows.some((row) => straddles(row, amount))) return undefined;
  return rows.find((row) => row.value >= amount)?.at_least ?? 0;
}

/**
 * How far the widest 95% interval of these chances reaches. Attacks in one game are related, so they may tell less than
 * their number suggests. Their mean's interval allows for that, and the same discount is used here.
 */
export function reachOf(series: MetricRow, rows: readonly DistributionRow[], amounts: readonly number[]): number {
  const trials = series.per === 'game' ? series.n : independentEvents(series);
  const reaches = amounts.map((amount) => {
    const share = shareAtLeast(rows, amount) ?? 0;
    const { low, high } = wilson(share * trials, trials);
    return Math.max(share - low, high - share);
  });
  return Math.max(...reaches);
}

function independentEvents({ n, sd, ci_low, ci_high }: MetricRow): number {
  if (sd === null || ci_low === null || ci_high === null) return 1;
  if (sd === 0 || ci_high === ci_low) return n;
  return Math.max(1, Math.min(n, ((2 * Z * sd) / (ci_high - ci_low)) ** 2));
}

function straddles({ value, value_to: end }: DistributionRow, amount: number): boolean {
  return end !== null && value < amount && amount < end;
}
