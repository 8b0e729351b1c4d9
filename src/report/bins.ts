import type { DistributionRow } from '../findings/rows.ts';

/** Equal bins, each holding its start and up to but not including the next. */
export interface Bins {
  start: number;
  step: number;
  count: number;
  /** The values are whole numbers, and so are the bins' edges. */
  whole: boolean;
}

/** This share at either end may be left out, so that one freak game cannot squeeze the rest into a single bin. */
const TAIL = 0.005;

/** About `most` bins at most, shared by several distributions so that they can be compared. */
export function binsFor(distributions: DistributionRow[][], most: number): Bins {
  const rows = distributions.flat();
  const whole = rows.every((row) => Number.isInteger(row.value) && Number.isInteger(row.value_to ?? 0));
  const [least, greatest] = extent(rows, whole);
  const [low, high] = extent(distributions.flatMap(withoutTails), whole);
  const cut = greatest - least > (whole ? most : 0) && greatest - least > 2 * (high - low);
  const [from, to] = cut ? [low, high] : [least, greatest];
  const step = roundStep(whole ? Math.max(1, (to - from + 1) / most) : (to - from || Math.abs(to) || 1) / most, whole);
  const first = indexOf(from, step);
  return { start: first * step, step, count: indexOf(to, step) - first + 1, whole };
}

/** The share in each bin. A stored bin that straddles an edge is divided in proportion. */
export function sharesIn({ start, step, count }: Bins, rows: DistributionRow[]): number[] {
  const shares = new Array<number>(count).fill(0);
  for (const { value, value_to: end, share } of rows) {
    const first = indexOf(value - start, step);
    if (end === null || end <= value) {
      if (first >= 0 && first < count) shares[first] += share;
      continue;
    }
    for (let bin = Math.max(0, first); bin < count && start + bin * step < end; bin++) {
      const overlap = Math.min(end, start + (bin + 1) * step) - Math.max(value, start + bin * step);
      shares[bin] += (share * overlap) / (end - value);
    }
  }
  return shares;
}

/** The allowance keeps 0.3 out of the bin below, although 0.3 / 0.1 is 2.9999999999999996. */
function indexOf(value: number, step: number): number {
  return Math.floor(value / step + 1e-9);
}

function extent(rows: DistributionRow[], whole: boolean): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const { value, value_to: end } of rows) {
    low = Math.min(low, value);
    high = Math.max(high, end === null ? value : end - (whole ? 1 : (end - value) * 1e-3));
  }
  return [low, high];
}

function withoutTails(rows: DistributionRow[]): DistributionRow[] {
  return rows.filter((row) => row.at_least > TAIL && 1 - row.at_least + row.share > TAIL);
}

/** The next of 1, 2, 5, 10, 20 and so on. */
export function roundStep(least: number, whole: boolean): number {
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= least * (1 - 1e-9)) ?? 10);
  return whole ? Math.max(1, Math.round(step)) : step;
}

/** `3`, `10–14`, or for fractions `0.5 to 1`. */
export function binName({ start, step, whole }: Bins, bin: number): string {
  const edge = (value: number) => Number(value.toPrecision(12)).toLocaleString('en-GB', { maximumFractionDigits: 12 });
  const from = start + bin * step;
  if (whole && step === 1) return edge(from);
  return `${edge(from)}${whole && from >= 0 ? '–' : ' to '}${edge(from + step - (whole ? 1 : 0))}`;
}
