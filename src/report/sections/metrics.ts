import type { MetricRow } from '../../results/rows.ts';
import type { Block } from '../content.ts';
import { formatMean, formatNumber } from '../numbers.ts';
import { bySide, docOf, eventOf, leadingMetrics, lengthOf, meanOf, select } from '../series.ts';
import { listed } from '../text.ts';
import { type Column, extra, figures, foldLong, headed, note, remark, table, words } from './blocks.ts';
import { type Facts, firstVariant, variantColumn } from './facts.ts';

export const MEANS = 'Means, with 95% intervals.';

/** Every metric that has no section of its own: the leading ones with charts, and the rest in one table. */
export function otherMetrics(facts: Facts): Block[] {
  const { results } = facts;
  const leading = leadingMetrics(results);
  const elsewhere = leading.includes('damage') ? ['damage', 'overkill'] : [];
  const shown = new Set([...leading, ...elsewhere, lengthOf(results).metric, 'length']);
  const totals = select(results.metrics, { per: 'game', side: '', subject: '' });
  const rest = [...new Set(totals.map((row) => row.metric))].filter((metric) => !shown.has(metric));
  const emitted = new Set(select(results.metrics, { per: 'event' }).map((row) => row.metric));
  const silent = rest.filter((metric) => !emitted.has(metric));

  const charted = leading
    .filter((metric) => !elsewhere.includes(metric))
    .flatMap((metric) => headed(metric, [...figures(facts.charts(`metric ${metric}`)), ...meansBySide(facts, metric)]));
  const tabled = summary(
    facts,
    rest.filter((metric) => emitted.has(metric)),
  );
  return [
    ...charted,
    ...(charted.length > 0 ? headed('Other metrics', tabled) : tabled),
    ...note(silent.length > 0 ? `Never recorded in any game: ${listed(silent)}.` : ''),
  ];
}

/** The columns for a per-game row's mean, and for that of the single events behind it. */
export function meanColumns(rows: readonly MetricRow[], event: string): Column<MetricRow>[] {
  const keyOf = ({ variant, metric, side, subject }: MetricRow) => JSON.stringify([variant, metric, side, subject]);
  const events = new Map(select(rows, { per: 'event' }).map((row) => [keyOf(row), row]));
  return [
    { head: 'Per game', cell: figure },
    { head: `Per ${event}`, cell: (row) => figure(events.get(keyOf(row))) },
  ];
}

function figure(row: MetricRow | undefined): string {
  if (row === undefined) return '–';
  return row.n > 1 && row.min === row.max ? `always ${formatNumber(row.min)}` : formatMean(meanOf(row)).full;
}

export function meansBySide(facts: Facts, metric: string): Block[] {
  const rows = select(facts.results.metrics, { metric, subject: '' });
  const columns = [
    variantColumn(facts),
    words<MetricRow>('Side', (row) => row.side),
    ...meanColumns(rows, eventOf(metric)),
  ];
  const means = table(bySide(select(rows, { per: 'game' })), columns, 'metrics.csv');
  return means.length === 0 ? [] : foldLong(`Mean ${metric} as a table`, [...means, ...note(MEANS)]);
}

function summary(facts: Facts, metrics: string[]): Block[] {
  if (metrics.length === 0) return [];
  const { variant, where } = firstVariant(facts);
  const rows = metrics.flatMap((metric) => select(facts.results.metrics, { metric, subject: '' }));
  const name = words<MetricRow>('Metric', (row) => row.metric);
  const means = meanColumns(rows, 'event');
  const overall = select(rows, { variant, per: 'game', side: '' });
  const meaning = remark<MetricRow>('What it counts', (row) => docOf(facts.results, row.metric));
  const split = metrics.flatMap((metric) => bySide(select(rows, { metric, per: 'game' })));
  const detail = [name, variantColumn(facts), words<MetricRow>('Side', (row) => row.side || 'all'), ...means];
  return [
    ...table(overall, [name, ...means, meaning], 'metrics.csv'),
    ...note('Means for all sides together, with 95% intervals. An event is one occasion that the game counted.', where),
    ...(split.length > overall.length
      ? extra(`The same for each ${facts.varied ? 'variant and ' : ''}side`, table(split, detail, 'metrics.csv'))
      : []),
  ];
}
