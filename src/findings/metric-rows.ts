import { LENGTH } from '../engine/metrics.ts';
import { ALL_SIDES } from '../play/measures.ts';
import { type Details, type SeriesName, seriesKey, seriesName } from '../play/tally-details.ts';
import { type Histogram, quantileOf } from '../stats/histogram.ts';
import { type Interval, meanInterval, skewedInterval, wilson } from '../stats/intervals.ts';
import type { Summary } from '../stats/sample.ts';
import { Series } from '../stats/series.ts';
import type { DistributionRow, MetricRow, MetricTables, Series as SeriesColumns } from './rows.ts';

// Rows are written out key by key: spreading one object into another made a large sweep wait twice as long.
interface Values {
  name: Omit<SeriesColumns, 'per'>;
  per: SeriesColumns['per'];
  summary: Summary;
  interval: Interval | undefined;
  histogram: Histogram;
  gamesSeen: number;
}

/** What one variant's rows are made from. */
export interface Counted {
  variant: string;
  details: Details;
  /** Without those that threw. */
  games: number;
  metrics: readonly string[];
  sides: readonly string[];
}

/** The rows of metrics.csv and distributions.csv for one variant. `brief` leaves only each metric's row for a whole game. */
export function metricRows({ variant, details, games, metrics, sides }: Counted, brief = false): MetricTables {
  const names = games === 0 ? [] : seriesInOrder(details, [...metrics, LENGTH]);
  const all = names.flatMap(({ metric, side, subject }) => {
    if (brief && (side !== ALL_SIDES || subject !== '')) return [];
    const series = details.series.get(seriesKey(metric, side, subject)) ?? new Series();
    const name = { variant, metric, side: sides[side] ?? '', subject };
    return [...(series.events.count > 0 && !brief ? [perEvent(name, series)] : []), perGame(name, series, games)];
  });
  return { metrics: all.map(metricRow), distributions: brief ? [] : all.flatMap(distributionRows) };
}

/** By metric as declared, then side, then subject. A metric never emitted is there too, as 0 in every game. */
function seriesInOrder(details: Details, metrics: readonly string[]): SeriesName[] {
  const keys = new Set([...metrics.map((metric) => seriesKey(metric, ALL_SIDES, '')), ...details.series.keys()]);
  return [...keys]
    .map(seriesName)
    .sort(
      (a, b) =>
        metrics.indexOf(a.metric) - metrics.indexOf(b.metric) || a.side - b.side || byCode(a.subject, b.subject),
    );
}

/** Not `localeCompare`, which differs from machine to machine. */
export function byCode(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function perEvent(name: Values['name'], series: Series): Values {
  const summary = series.events.summary();
  const histogram = series.eventCounts;
  const games = series.totals.count;
  let interval = skewedInterval(withRange(summary, histogram), series.eventError(), games);
  if (games > 1 && isYesOrNo(histogram)) {
    // The clustered error vanishes when every event is alike, though another may yet differ.
    const share = summary.mean;
    const hasSpread = interval !== undefined && interval.high > interval.low;
    const independent = hasSpread ? (share * (1 - share)) / series.eventError() ** 2 : games;
    const trials = Math.min(independent, summary.count);
    interval = wilson(share * trials, trials);
  }
  return { name, per: 'event', summary, interval, histogram, gamesSeen: series.totals.count };
}

function perGame(name: Values['name'], series: Series, games: number): Values {
  const zeros = games - series.totals.count;
  const histogram = series.totalCounts.clone();
  if (zeros > 0) histogram.add(0, zeros);
  const summary = series.totals.summary(zeros);
  const isShare = name.metric !== LENGTH && isYesOrNo(histogram);
  const interval = isShare ? wilson(series.totals.sum.value(), games) : meanInterval(withRange(summary, histogram));
  return { name, per: 'game', summary, interval, histogram, gamesSeen: series.totals.count };
}

function withRange({ count, mean, variance }: Summary, { min, max }: Histogram): Summary {
  return { count, mean, variance, min, max };
}

function isYesOrNo(histogram: Histogram): boolean {
  if (histogram.min < 0 || histogram.max > 1) return false;
  return histogram.bins().every(({ from, to }) => to === null && (from === 0 || from === 1));
}

function metricRow({ name, per, summary, interval: found, histogram, gamesSeen }: Values): MetricRow {
  // Nothing shows how large a metric is that stayed at 0.
  const interval = histogram.min === 0 && histogram.max === 0 ? undefined : found;
  const bins = histogram.bins();
  const at = (p: number) => quantileOf(bins, p, histogram);
  // Amounts that are never negative cannot have a negative mean.
  const floor = histogram.min >= 0 ? 0 : -Infinity;
  return {
    variant: name.variant,
    metric: name.metric,
    side: name.side,
    subject: name.subject,
    per,
    n: summary.count,
    mean: summary.mean,
    ci_low: interval === undefined ? null : Math.max(floor, interval.low),
    ci_high: interval?.high ?? null,
    sd: summary.count < 2 ? null : Math.sqrt(summary.variance),
    min: histogram.min,
    p05: at(0.05),
    p25: at(0.25),
    median: at(0.5),
    p75: at(0.75),
    p95: at(0.95),
    max: histogram.max,
    gamesSeen,
  };
}

function distributionRows({ name, per, summary, histogram }: Values): DistributionRow[] {
  const { variant, metric, side, subject } = name;
  let left = summary.count;
  return histogram.bins().map(({ from: value, to: value_to, count }) => {
    const [share, at_least] = [count / summary.count, left / summary.count];
    left -= count;
    return { variant, metric, side, subject, per, value, value_to, count, share, at_least };
  });
}
