import type { EndingRow, MetricRow } from '../../findings/rows.ts';
import { wilson } from '../../stats/intervals.ts';
import type { Block } from '../content.ts';
import { formatMean, formatNumber, formatRate, formatShare } from '../numbers.ts';
import { lengthOf, meanOf, select } from '../series.ts';
import { listed } from '../text.ts';
import { type Column, extra, foldLong, note, paragraph, table, words } from './blocks.ts';
import { acrossVariants, type Facts, variantColumn } from './facts.ts';

const MOST_REASON_COLUMNS = 4;

const gamesIn = (rows: readonly EndingRow[]) => rows.reduce((sum, row) => sum + row.games, 0);
const nameOf = (reason: string) => reason || '(no reason given)';

export function endings(facts: Facts): Block[] {
  const rows = facts.results.endings;
  const reasons = [...new Set(rows.map((row) => row.reason))];
  if (reasons.length === 1) return paragraph(`Every game had the same ending: “${nameOf(reasons[0])}”.`);
  if (facts.varied) return endingsByVariant(rows);
  const total = gamesIn(rows);
  const columns: Column<EndingRow>[] = [
    words('Ending', (row) => nameOf(row.reason)),
    { head: 'Share of games (95% interval)', cell: (row) => shareOf(row.games, total), bar: (row) => row.share },
    { head: 'Games', cell: (row) => formatNumber(row.games) },
  ];
  return foldLong('Every ending', table(rows, columns, 'endings.csv'));
}

function shareOf(games: number, total: number): string {
  return formatRate({ value: games / total, ...wilson(games, total) }).full;
}

/** A column for each of the commonest reasons. */
function endingsByVariant(rows: readonly EndingRow[]): Block[] {
  const totals = new Map<string, number>();
  const variants = new Map<string, EndingRow[]>();
  for (const row of rows) {
    totals.set(row.reason, (totals.get(row.reason) ?? 0) + row.games);
    variants.set(row.variant, [...(variants.get(row.variant) ?? []), row]);
  }
  const ranked = [...totals].sort((a, b) => b[1] - a[1]).map(([reason]) => reason);
  const rare = ranked.length > MOST_REASON_COLUMNS ? ranked.splice(MOST_REASON_COLUMNS - 1) : [];
  const column = (head: string, reasons: string[]): Column<EndingRow[]> => ({
    head,
    cell: (own) => shareOf(gamesIn(own.filter((row) => reasons.includes(row.reason))), gamesIn(own)),
  });
  const columns = [
    words<EndingRow[]>('Variant', ([row]) => row.variant),
    ...ranked.map((reason) => column(nameOf(reason), [reason])),
    ...(rare.length > 0 ? [column(`${rare.length} other endings`, rare)] : []),
  ];
  const shares = table([...variants.values()], columns, 'endings.csv');
  if (shares.length === 0) return [];
  const all = gamesIn(rows);
  const overall = ranked.map((reason) => `“${nameOf(reason)}” in ${formatShare((totals.get(reason) ?? 0) / all)}`);
  return [
    ...paragraph(`Of the games of all variants together, the ending was ${listed(overall)}.`),
    ...foldLong('Endings in each variant', [...shares, ...note('Shares of games, with 95% intervals.')], extra),
  ];
}

export function length(facts: Facts): Block[] {
  const { metric, unit } = lengthOf(facts.results);
  const rows = select(facts.results.metrics, { metric, per: 'game', side: '', subject: '' });
  const charts = acrossVariants(facts, facts.charts('length'));
  if (!facts.varied) return [...charts, ...rows.flatMap((row) => paragraph(extremes(row, unit)))];
  const columns: Column<MetricRow>[] = [
    variantColumn(facts),
    { head: `Mean ${unit} (95% interval)`, cell: (row) => formatMean(meanOf(row)).full },
    { head: 'Shortest', cell: (row) => formatNumber(row.min) },
    { head: 'Median', cell: (row) => formatNumber(row.median) },
    { head: 'Longest', cell: (row) => formatNumber(row.max) },
  ];
  return [...charts, ...foldLong('Length as a table', table(rows, columns, 'metrics.csv'), extra)];
}

function extremes({ min, median, max }: MetricRow, unit: string): string {
  if (min === max) return '';
  const [shortest, middle, longest] = [min, median, max].map(formatNumber);
  return `In ${unit}, the shortest game took ${shortest}, the median ${middle} and the longest ${longest}.`;
}
