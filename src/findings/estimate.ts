import { isRate, type Measure, rangeOf } from '../input/measures.ts';
import { ALPHA, meanInterval, shareInterval } from '../stats/intervals.ts';
import type { Summary } from '../stats/sample.ts';
import type { Figure } from './rows.ts';

const ROUNDING = 1e-9;

/** A measure's mean in one variant, with its interval. */
export function estimateOf(measure: Measure, summary: Summary, alpha = ALPHA): Figure {
  const { count, mean, variance } = summary;
  if (count === 0) return { value: null, low: null, high: null };
  if (!isRate(measure)) return metricEstimate(summary, alpha);
  const [least, most] = rangeOf(measure);
  const span = most - least;
  const { low, high } = shareInterval({ count, mean: (mean - least) / span, variance: variance / span ** 2 }, alpha);
  return { value: mean, low: least + span * low, high: least + span * high };
}

/** A metric that stayed at 0 has no interval: nothing shows how large it is when it does come. */
export function metricEstimate(summary: Summary, alpha = ALPHA): Figure {
  const { mean, variance, min = -Infinity } = summary;
  if (isYesOrNo(summary)) return { value: mean, ...shareInterval(summary, alpha) };
  const interval = mean === 0 && variance === 0 ? undefined : meanInterval(summary, alpha);
  // Amounts that are never negative cannot have a negative mean.
  return {
    value: mean,
    low: interval ? Math.max(min >= 0 ? 0 : -Infinity, interval.low) : null,
    high: interval?.high ?? null,
  };
}

/** A mix of 0s and 1s shows in its spread, which its mean fixes exactly. */
function isYesOrNo({ count, mean, variance }: Summary): boolean {
  return Math.abs((variance * (count - 1)) / count - mean * (1 - mean)) < ROUNDING * variance;
}

/** How far an interval reaches either way. */
export function reachOf({ low, high }: Pick<Figure, 'low' | 'high'>): number {
  return low === null || high === null ? Infinity : (high - low) / 2;
}
