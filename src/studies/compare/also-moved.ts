import type { Results } from '../../findings/results.ts';
import { type Measure, measureName } from '../../input/measures.ts';
import { formatMean, formatShare } from '../../report/numbers.ts';
import { lengthOf, meanOf } from '../../report/series.ts';
import { ALPHA, criticalValue, type Interval, wilson } from '../../stats/intervals.ts';

/** Something that was not asked about, and is clearly different in a variant. */
export interface Moved {
  variant: string;
  what: string;
  from: string;
  to: string;
}

interface Reading extends Interval {
  value: number;
  text: string;
}

/** A change of less than this share is not worth a sentence, however sure it is. */
const NOTABLE = 0.02;

/**
 * Length, draws and every metric, against the baseline. The games are not paired here, which only makes a false alarm
 * rarer. The most changed come first.
 */
export function alsoMoved(results: Results, baseline: string, judged: readonly Measure[]): Moved[] {
  const readings = readingsOf(results);
  const asked = judged.map(measureName);
  const before = readings.get(baseline) ?? new Map<string, Reading>();
  const widening = criticalValue(ALPHA / Math.max(1, before.size * (readings.size - 1))) / criticalValue();
  const moved = [...readings].flatMap(([variant, own]) =>
    [...own].flatMap(([what, to]) => {
      const from = before.get(what);
      if (from === undefined || asked.includes(what)) return [];
      const [lower, higher] = from.value < to.value ? [from, to] : [to, from];
      const gap = higher.value - lower.value;
      const luck = widening * Math.hypot(lower.high - lower.value, higher.value - higher.low);
      const size = gap / Math.max(Math.abs(from.value), Math.abs(to.value));
      return gap > luck && size > NOTABLE ? { variant, what, from: from.text, to: to.text, size } : [];
    }),
  );
  return moved.sort((a, b) => b.size - a.size);
}

/** By variant, and then by what was read. */
function readingsOf(results: Results): Map<string, Map<string, Reading>> {
  const readings = new Map(results.run.variants.map(({ name }) => [name, new Map<string, Reading>()]));
  for (const { variant, draws, games } of results.winRates) {
    const own = readings.get(variant);
    if (draws < (own?.get('draws')?.value ?? 0) * games) continue;
    own?.set('draws', { value: draws / games, ...wilson(draws, games), text: formatShare(draws / games) });
  }
  const length = lengthOf(results).metric;
  for (const row of results.metrics) {
    const { variant, metric, side, subject, per, mean, ci_low: low, ci_high: high, n } = row;
    if (per !== 'game' || side !== '' || subject !== '' || (metric === 'length' && length !== metric) || n < 2)
      continue;
    // A metric that was never seen has no interval, but can still be told from one that is clearly above 0.
    const reading = { value: mean, low: low ?? mean, high: high ?? mean, text: formatMean(meanOf(row)).value };
    if (low !== null || mean === 0) readings.get(variant)?.set(measureName({ metric }), reading);
  }
  return readings;
}
