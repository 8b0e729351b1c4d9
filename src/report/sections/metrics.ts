import type { MetricRow } from '../../findings/rows.ts';
import { chartsBySource } from '../charts/index.ts';
import type { Block } from '../content.ts';
import { counted } from '../numbers.ts';
import { bySideAndAll, docOf, eventOf, leadingMetrics, lengthOf, meanText, seenText, select } from '../series.ts';
import { listed } from '../text.ts';
import { type Column, extra, figures, fold, foldLong, headed, note, remark, table, words } from './blocks.ts';
import { acrossVariants, type Facts, perVariant, variantColumn } from './facts.ts';

export const MEANS = 'Means, with 95% intervals.';
const SIDELESS = 'The whole game includes what belongs to no side.';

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
    .flatMap((metric) =>
      headed(metric, [
        ...acrossVariants(facts, facts.charts(`metric ${metric}`)),
        ...meansBySide(facts, metric),
        ...sourceFigures(facts, metric),
      ]),
    );
  const tabled = summary(
    facts,
    rest.filter((metric) => emitted.has(metric)),
  );
  return [
    ...charted,
    ...(charted.length > 0 ? headed('Other metrics', tabled) : tabled),
    ...headed(
      'By subject',
      perVariant(facts, 'tables', (variant) => subjects(facts, variant)),
    ),
    ...note(silent.length > 0 ? `Never recorded in any game: ${listed(silent)}.` : ''),
  ];
}

export function sourceFigures(facts: Facts, metric: string): Block[] {
  return perVariant(facts, 'charts', (variant) => figures(chartsBySource(facts.results, metric, variant)));
}

/** The columns for a per-game row's mean, and for that of the single events behind it. */
export function meanColumns(facts: Facts, rows: readonly MetricRow[], event: string): Column<MetricRow>[] {
  const keyOf = ({ variant, metric, side, subject }: MetricRow) => JSON.stringify([variant, metric, side, subject]);
  const events = new Map(select(rows, { per: 'event' }).map((row) => [keyOf(row), row]));
  const { occasional } = facts;
  return [
    { head: 'Per game', cell: (row) => (occasional.includes(row.metric) ? '' : meanText(row)) },
    { head: `Per ${event}`, cell: (row) => meanText(events.get(keyOf(row))) },
    { head: 'Games in which it came', cell: (row) => (occasional.includes(row.metric) ? seenText(row) : '') },
  ];
}

/** Empty, and so left out of its table, when no row has a side. */
export function sideColumn(rows: readonly MetricRow[]): Column<MetricRow> {
  const together = rows.some((row) => row.side !== '') ? 'whole game' : '';
  return words('Side', (row) => row.side || together);
}

export function meansBySide(facts: Facts, metric: string): Block[] {
  const rows = select(facts.results.metrics, { metric, subject: '' });
  const totals = bySideAndAll(select(rows, { per: 'game' }));
  if (totals.length === 0) return [];
  const columns = [variantColumn(facts), sideColumn(totals), ...meanColumns(facts, rows, eventOf(metric))];
  const hasBoth = totals.some((row) => row.side === '') && totals.some((row) => row.side !== '');
  const means = [...table(totals, columns, 'metrics.csv'), ...note(MEANS, hasBoth ? SIDELESS : '')];
  return foldLong(`Mean ${metric} as a table`, means, extra);
}

function summary(facts: Facts, metrics: string[]): Block[] {
  if (metrics.length === 0) return [];
  const rows = metrics.flatMap((metric) => select(facts.results.metrics, { metric, subject: '' }));
  const name = words<MetricRow>('Metric', (row) => row.metric);
  const means = meanColumns(facts, rows, 'event');
  const overall = select(rows, { per: 'game', side: '' });
  const meaning = remark<MetricRow>('What it counts', (row) => docOf(facts.results, row.metric));
  const split = bySideAndAll(select(rows, { per: 'game' }));
  const detail = [name, variantColumn(facts), sideColumn(split), ...means];
  return [
    ...perVariant(facts, 'tables', (variant) =>
      table(select(overall, { variant }), [name, ...means, meaning], 'metrics.csv'),
    ),
    ...note('Means for all sides together, with 95% intervals. An event is one occasion that the game counted.'),
    ...(facts.varied || split.length > overall.length
      ? extra(`The same for each ${facts.varied ? 'variant and ' : ''}side`, table(split, detail, 'metrics.csv'))
      : []),
  ];
}

/** Every metric that names subjects, such as cards, split by them. Those of damage are in its own section. */
function subjects(facts: Facts, variant: string): Block[] {
  const all = select(facts.results.metrics, { variant, side: '' }).filter((row) => row.subject !== '');
  const metrics = [...new Set(all.map((row) => row.metric))].filter((metric) => metric !== 'damage');
  return metrics.flatMap((metric) => {
    const rows = select(all, { metric });
    const totals = select(rows, { per: 'game' }).sort((a, b) => b.mean - a.mean);
    const columns = [words<MetricRow>(metric, (row) => row.subject), ...meanColumns(facts, rows, 'event')];
    return fold(`${metric}, for each of its ${counted(totals.length, 'subject')}`, [
      ...table(totals, columns, 'metrics.csv'),
      ...note(MEANS),
    ]);
  });
}
