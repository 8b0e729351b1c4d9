import jStat from 'jstat';
import type { Summary } from './sample.ts';

export interface Interval {
  low: number;
  high: number;
}

/** The share of intervals that may miss the truth. */
export const ALPHA = 0.05;
/** Fewer values than this, all alike, may be alike by luck. */
const LEAST_WITHOUT_SPREAD = 10;

/** The critical values at `ALPHA`, by whole degrees of freedom. jStat searches for each. */
const usual: number[] = [];

/** How many standard errors a two-sided interval reaches. Give `freedom` when the error is itself estimated. */
export function criticalValue(alpha = ALPHA, freedom = Infinity): number {
  const p = 1 - alpha / 2;
  if (freedom < 1000) {
    if (alpha !== ALPHA || !Number.isInteger(freedom)) return jStat.studentt.inv(p, freedom);
    usual[freedom] ??= jStat.studentt.inv(p, freedom);
    return usual[freedom];
  }
  const z = jStat.normal.inv(p, 0, 1);
  // jStat's search is slow and loses digits out here, where Fisher's expansion is exact to eight places.
  return z + (z ** 3 + z) / (4 * freedom) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2);
}

/** Wilson's score interval for a rate. */
export function wilson(successes: number, trials: number, alpha = ALPHA): Interval {
  if (trials === 0) return { low: 0, high: 1 };
  const z = criticalValue(alpha);
  const centre = (successes + (z * z) / 2) / (trials + z * z);
  const reach = (z * Math.sqrt((successes * (trials - successes)) / trials + (z * z) / 4)) / (trials + z * z);
  return { low: successes === 0 ? 0 : centre - reach, high: successes === trials ? 1 : centre + reach };
}

/**
 * Wilson's interval for the mean of values from 0 to 1, by their own spread. It is `wilson` itself when all are 0 or 1,
 * narrower when draws count ½, and never of no width.
 */
export function shareInterval({ count, mean, variance }: Summary, alpha = ALPHA): Interval {
  if (count === 0) return { low: 0, high: 1 };
  const z = criticalValue(alpha);
  const centre = (count * mean + (z * z) / 2) / (count + z * z);
  const reach = (z * Math.sqrt((count - 1) * variance + (z * z) / 4)) / (count + z * z);
  return { low: mean === 0 ? 0 : Math.max(0, centre - reach), high: mean === 1 ? 1 : Math.min(1, centre + reach) };
}

/** Student's interval around `estimate`, whose standard `error` rests on `count` independent values. */
export function studentInterval(estimate: number, error: number, count: number, alpha = ALPHA): Interval | undefined {
  if (count < 2 || (error === 0 && count < LEAST_WITHOUT_SPREAD)) return undefined;
  const reach = criticalValue(alpha, count - 1) * error;
  return { low: estimate - reach, high: estimate + reach };
}

/** `undefined` for values too few to say anything of their spread. */
export function meanInterval(summary: Summary, alpha = ALPHA): Interval | undefined {
  return skewedInterval(summary, Math.sqrt(summary.variance / summary.count), summary.count, alpha);
}

/** A tail is long when its end is this many deviations from the mean, or this many times as far as the other end. */
const LONG_TAIL = 3;

/**
 * Student's interval, reaching further on a side with a long tail, where it would miss too often. There the spread is
 * put down to a few values as large as the largest seen, and the bound is Poisson's for that count (after Fay and Feuer).
 */
export function skewedInterval(summary: Summary, error: number, games: number, alpha = ALPHA): Interval | undefined {
  const { count, mean, variance, min = mean, max = mean } = summary;
  const plain = studentInterval(mean, error, games, alpha);
  if (plain === undefined) return undefined;
  const reach = (tail: number, other: number) => {
    if (tail <= LONG_TAIL * Math.min(other, Math.sqrt(variance))) return 0;
    const pull = tail / count;
    const few = (error / pull) ** 2;
    return pull * (gammaQuantile(few + 1, criticalValue(alpha)) - few);
  };
  if (!(min < mean && mean < max)) return plain;
  return {
    low: Math.min(plain.low, mean - reach(mean - min, max - mean)),
    high: Math.max(plain.high, mean + reach(max - mean, mean - min)),
  };
}

/** Wilson and Hilferty's cube, at the point that is `z` for a normal distribution. */
export function gammaQuantile(shape: number, z: number): number {
  return shape * (1 - 1 / (9 * shape) + z / (3 * Math.sqrt(shape))) ** 3;
}
