import type { Results } from '../findings/results.ts';
import type { MetricRow, Series } from '../findings/rows.ts';
import { wilson } from '../stats/intervals.ts';
import { counted, type Estimate, formatMean, formatNumber, formatRate } from './numbers.ts';

/** The rows of `metrics` or `distributions` that have every value given. */
export function select<Row extends Series>(rows: readonly Row[], wanted: Partial<Series>): Row[] {
  const { variant, metric, side, subject, per } = wanted;
  return rows.filter(
    (row) =>
      (variant === undefined || row.variant === variant) &&
      (metric === undefined || row.metric === metric) &&
      (side === undefined || row.side === side) &&
      (subject === undefined || row.subject === subject) &&
      (per === undefined || row.per === per),
  );
}

/** The first, the last and others evenly between. */
export function evenlySpaced<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  return Array.from({ length: most }, (_, index) => items[Math.round((index * (items.length - 1)) / (most - 1))]);
}

/** A row for each side where the game names them, and otherwise the row for all together. */
export function bySide(rows: readonly MetricRow[]): MetricRow[] {
  const sided = new Set(rows.filter((row) => row.side !== '').map((row) => row.variant));
  return rows.filter((row) => (row.side !== '') === sided.has(row.variant));
}

/**
 * Of per-game rows, those of each side; and those for all together where the sides' do not add up to them, as when
 * monsters that belong to no side deal some of the damage.
 */
export function bySideAndAll(totals: readonly MetricRow[]): MetricRow[] {
  const keyOf = ({ variant, metric, subject }: MetricRow) => JSON.stringify([variant, metric, subject]);
  const sums = new Map<string, number>();
  for (const row of totals) if (row.side !== '') sums.set(keyOf(row), (sums.get(keyOf(row)) ?? 0) + row.mean);
  return totals.filter((row) => {
    const sum = sums.get(keyOf(row));
    return row.side !== '' || sum === undefined || Math.abs(sum - row.mean) > 1e-9 * (1 + Math.abs(row.mean));
  });
}

export function meanOf(row: MetricRow): Estimate {
  return { value: row.mean, low: row.ci_low, high: row.ci_high };
}

export function isNeverSeen({ min, max }: MetricRow): boolean {
  return min === 0 && max === 0;
}

/** A mean with its interval. A metric that stayed at 0 may yet be large, so it is never given as a figure. */
export function meanText(row: MetricRow | undefined): string {
  if (row === undefined) return '–';
  if (isNeverSeen(row)) return `never seen in ${counted(row.n, row.per === 'game' ? 'game' : eventOf(row.metric))}`;
  return row.n > 1 && row.min === row.max ? `always ${formatNumber(row.min)}` : formatMean(meanOf(row)).full;
}

/**
 * Whether a metric is a fact that only some games have, such as the turn of a side's fourth win. It comes once at most
 * for a side, and is no count of 0 or 1. A total for each game would mix its size with how often it came.
 */
export function isOccasional({ metrics }: Results, metric: string): boolean {
  if (metric === 'damage') return false;
  const rows = select(metrics, { metric, subject: '' });
  const events = bySide(select(rows, { per: 'event' }));
  const isMissed = bySide(select(rows, { per: 'game' })).some(({ n, gamesSeen = n }) => gamesSeen < n);
  const isOnce = events.every(({ n, gamesSeen }) => n === gamesSeen);
  return isMissed && isOnce && events.some(({ min, max }) => min < 0 || max > 1);
}

/** The share of games that had such an event, from a per-game row. */
export function seenText({ n, gamesSeen = n }: MetricRow): string {
  return formatRate({ value: gamesSeen / n, ...wilson(gamesSeen, n) }).full;
}

/** What a game's length is counted in: its own rounds if it has them, and otherwise actions. */
export function lengthOf(results: Results): { metric: string; unit: string } {
  const hasRounds = results.metrics.some((row) => row.metric === 'rounds' && row.max > 0);
  return hasRounds ? { metric: 'rounds', unit: 'rounds' } : { metric: 'length', unit: 'actions' };
}

const MOST_METRICS = 3;

/** The metrics to show first: damage, or in a game without it the first few that were ever emitted. */
export function leadingMetrics(results: Results): string[] {
  const emitted = new Set<string>();
  for (const { metric, per, n } of results.metrics) if (per === 'event' && n > 0) emitted.add(metric);
  if (emitted.has('damage')) return ['damage'];
  const declared = Object.values(results.run.games).flatMap((game) => Object.keys(game.metrics));
  const names = [...new Set(declared)].filter((name) => emitted.has(name) && name !== 'rounds');
  return names.slice(0, MOST_METRICS);
}

/** What one emitted value is called. */
export function eventOf(metric: string): string {
  return metric === 'damage' ? 'attack' : 'event';
}

/** What a metric counts, in the words of the first game that declares it. */
export function docOf({ run }: Results, metric: string): string {
  return Object.values(run.games).find((game) => Object.hasOwn(game.metrics, metric))?.metrics[metric] ?? '';
}
