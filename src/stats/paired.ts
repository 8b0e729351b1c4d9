import { ALPHA, criticalValue, type Interval, skewedInterval } from './intervals.ts';
import type { Summary } from './sample.ts';

/**
 * Bonett and Price's interval for the difference of two paired rates: Wald's, after adding one pair that differs each
 * way. Written on the differences, it also serves scores and leads, whose pairs differ by at most `span`.
 */
export function pairedRateInterval({ count, mean, variance }: Summary, span: number, alpha = ALPHA): Interval {
  const pairs = count + 2;
  const centre = (count * mean) / pairs;
  const squares = Math.max(0, count - 1) * variance + count * mean ** 2 + 2 * span ** 2;
  const reach = criticalValue(alpha) * Math.sqrt((squares / pairs - centre ** 2) / pairs);
  return { low: Math.max(-span, centre - reach), high: Math.min(span, centre + reach) };
}

/**
 * Student's interval for the mean of paired differences. Pairs that seldom part may not have parted yet, so the spread
 * allows for two more that are as far apart as unrelated games, whose difference has the variance `unpaired`.
 */
export function pairedMeanInterval(differences: Summary, unpaired: number, alpha = ALPHA): Interval | undefined {
  const { count, mean, variance } = differences;
  // Where no game differs from any other, nothing shows how large a rare difference might be.
  if (unpaired === 0 && mean === 0) return undefined;
  return skewedInterval(differences, Math.sqrt((variance + (2 * unpaired) / count) / count), count, alpha);
}
