import { LENGTH } from '../engine/metrics.ts';
import { ALL_SIDES } from '../play/measures.ts';
import { type SeriesName, seriesKey, seriesName, type Tally } from '../play/tally.ts';
import { type Histogram, quantileOf } from '../stats/histogram.ts';
import { type Interval, meanInterval, skewedInterval, wilson } from '../stats/intervals.ts';
import type { Summary } from '../stats/sample.ts';
import { Series } from '../stats/series.ts';
import type { DistributionRow, MetricRow, Series as SeriesColumns } from './rows.ts';

interface Values {
  columns: SeriesColumns;
  summary: Summary;
  interval: Interval | undefined;
  histogram: Histogram;
  gamesSeen: number;
}

/** The rows of metrics.csv and distributions.csv for one variant. Games that threw are left out. */
export function metricRows(variant: string, tally: Tally, metrics: readonly string[], sides: readonly string[]) {
  const games = tally.counts.games - tally.counts.errors;
  const names = games === 0 ? [] : seriesInOrder(tally, [...metrics, LENGTH]);
  const all = names.flatMap(({ metric, side, subject }) => {
    const series = tally.series.get(seriesKey(metric, side, subject)) ?? new Series();
    const name = { variant, metric, side: sides[side] ?? '', subject };
    return [...(series.events.count > 0 ? [perEvent(name, series)] : []), perGame(name, series, games)];
  });
  return { metrics: all.map(metricRow), distributions: all.flatMap(distributionRows) };
}

/** By metric as declared, then side, then subject. A metric never emitted is there too, as 0 in every game. */
function seriesInOrder(tally: Tally, metrics: readonly string[]): SeriesName[] {
  const keys = new Set([...metrics.map((metric) => seriesKey(metric, ALL_SIDES, '')), ...tally.series.keys()]);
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

function perEvent(name: Omit<SeriesColumns, 'per'>, series: Series): Values {
  const summary = series.events.summary();
  const histogram = series.eventCounts;
  const games = series.totals.count;
  let interval = skewedInterval({ ...summary, min: histogram.min, max: histogram.max }, series.eventError(), games);
  if (games > 1 && isYesOrNo(histogram)) {
    // The clustered error vanishes when every event is alike, though another may yet differ.
    const share = summary.mean;
    const hasSpread = interval !== undefined && interval.high > interval.low;
    const independent = hasSpread ? (share * (1 - share)) / series.eventError() ** 2 : games;
    const trials = Math.min(independent, summary.count);
    interval = wilson(share * trials, trials);
  }
  return { columns: { ...name, per: 'event' }, summary, interval, histogram, gamesSeen: series.totals.count };
}

function perGame(name: Omit<SeriesColumns, 'per'>, series: Series, games: number): Values {
  const zeros = games - series.totals.count;
  const histogram = series.totalCounts.clone();
  if (zeros > 0) histogram.add(0, zeros);
  const summary = series.totals.summary(zeros);
  const isShare = name.metric !== LENGTH && isYesOrNo(histogram);
  const interval = isShare
    ? wilson(series.totals.sum.value(), games)
    : meanInterval({ ...summary, min: histogram.min, max: histogram.max });
  return { columns: { ...name, per: 'game' }, summary, interval, histogram, gamesSeen: series.totals.count };
}

function isYesOrNo(histogram: Histogram): boolean {
  if (histogram.min < 0 || histogram.max > 1) return false;
  return histogram.bins().every(({ from, to }) => to === null && (from === 0 || from === 1));
}

function metricRow({ columns, summary, interval: found, histogram, gamesSeen }: Values): MetricRow {
  // Nothing shows how large a metric is that stayed at 0.
  const interval = histogram.min === 0 && histogram.max === 0 ? undefined : found;
  const bins = histogram.bins();
  const at = (p: number) => quantileOf(bins, p, histogram);
  // Amounts that are never negative cannot have a negative mean.
  const floor = histogram.min >= 0 ? 0 : -Infinity;
  return {
    ...columns,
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

function distributionRows({ columns, summary, histogram }: Values): DistributionRow[] {
  let atLeast = summary.count;
  return histogram.bins().map(({ from, to, count }) => {
    const shares = { share: count / summary.count, at_least: atLeast / summary.count };
    atLeast -= count;
    return { ...columns, value: from, value_to: to, count, ...shares };
  });
}
