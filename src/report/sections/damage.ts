import type { DistributionRow, MetricRow, Series } from '../../findings/rows.ts';
import { reachOf, shareAtLeast, thresholdsFor } from '../at-least.ts';
import type { Block } from '../content.ts';
import { metricFinding } from '../metric-sentences.ts';
import { formatNumber, formatShare } from '../numbers.ts';
import { bySide, bySideAndAll, docOf, leadingMetrics, select } from '../series.ts';
import { sentence } from '../text.ts';
import { type Column, extra, foldLong, headed, note, paragraph, table, words } from './blocks.ts';
import { acrossVariants, type Facts, perVariant } from './facts.ts';
import { MEANS, meanColumns, meansBySide, sideColumn, sourceFigures } from './metrics.ts';

const MOST_THRESHOLDS = 6;

export function damage(facts: Facts): Block[] {
  if (!leadingMetrics(facts.results).includes('damage')) return [];
  const counting = '± is roughly how far the widest 95% interval in the row reaches, in percentage points.';
  const chances = perVariant(facts, 'tables', (variant) => {
    const series = { variant, metric: 'damage' };
    const [rows, bins] = [select(facts.results.metrics, series), select(facts.results.distributions, series)];
    return [...atLeast(rows, bins, 'event'), ...atLeast(rows, bins, 'game')];
  });
  const pictures = sourceFigures(facts, 'damage');
  const means = perVariant(facts, 'tables', (variant) => sources(facts, variant));
  return [
    ...acrossVariants(facts, facts.charts('metric damage')),
    ...meansBySide(facts, 'damage'),
    ...headed('By source', pictures.length > 0 ? [...pictures, ...extra('Sources as a table', means)] : means),
    ...headed('The chance of at least so much', chances.length > 0 ? [...chances, ...note(counting)] : []),
    ...headed('Overkill', overkill(facts)),
  ];
}

function sources(facts: Facts, variant: string): Block[] {
  const rows = select(facts.results.metrics, { variant, metric: 'damage' }).filter((row) => row.subject !== '');
  const totals = bySideAndAll(select(rows, { per: 'game' })).sort((a, b) => b.mean - a.mean);
  if (totals.length === 0) return [];
  const columns = [
    words<MetricRow>('Source', (row) => row.subject),
    sideColumn(totals),
    ...meanColumns(facts, rows, 'attack'),
  ];
  return [...table(totals, columns, 'metrics.csv'), ...note(MEANS)];
}

interface Spread {
  row: MetricRow;
  bins: DistributionRow[];
}

/** Attacks by side and by source; games by side. */
function atLeast(metrics: MetricRow[], distributions: DistributionRow[], per: Series['per']): Block[] {
  const [rows, bins] = [select(metrics, { per }), select(distributions, { per })];
  const sides = bySide(select(rows, { subject: '' }));
  const weapons = per === 'event' ? select(rows, { side: '' }).filter((row) => row.subject !== '') : [];
  const spreads = [...sides, ...(weapons.length > 1 ? weapons : [])].map((row) => ({ row, bins: select(bins, row) }));
  // A side's total for a game is a part of the total for all, so the widest of those shown sets the scale.
  const widest = spreads.toSorted((a, b) => b.row.p95 - a.row.p95).at(0);
  const scale = per === 'event' ? select(bins, { side: '', subject: '' }) : (widest?.bins ?? []);
  const thresholds = thresholdsFor(scale, MOST_THRESHOLDS);
  if (thresholds.length === 0) return [];
  const unit = per === 'event' ? 'attack' : 'game';
  const columns: Column<Spread>[] = [
    words(`In one ${unit}`, ({ row }) => (row.subject ? `from ${row.subject}` : `by ${row.side || 'all sides'}`)),
    ...thresholds.map(chanceColumn),
    { head: '±', cell: ({ row, bins: own }) => formatReach(reachOf(row, own, thresholds)) },
  ];
  const chances = (some: Spread[]) => table(some, columns, 'distributions.csv');
  const [ofSides, ofSources] = [spreads.slice(0, sides.length), spreads.slice(sides.length)];
  return [...chances(ofSides), ...foldLong('The chances for each source', chances(ofSources))];
}

function formatReach(reach: number): string {
  return formatNumber(reach < 0.009 ? Math.ceil(1000 * reach) / 10 : Math.ceil(100 * reach));
}

function chanceColumn(amount: number): Column<Spread> {
  return {
    head: `${amount.toLocaleString('en-GB', { maximumSignificantDigits: 8 })}+`,
    cell: ({ bins }) => {
      const share = shareAtLeast(bins, amount);
      return share === undefined ? '–' : formatShare(share);
    },
  };
}

function overkill(facts: Facts): Block[] {
  const rows = select(facts.results.metrics, { metric: 'overkill' });
  if (rows.length === 0) return [];
  const meaning = sentence(docOf(facts.results, 'overkill'));
  if (rows.every((row) => row.min === 0 && row.max === 0)) return paragraph(meaning, 'None was recorded in any game.');
  const finding = metricFinding(bySide(select(rows, { per: 'game', subject: '' })), 'Overkill per game');
  return [...paragraph(meaning, `${finding}.`), ...meansBySide(facts, 'overkill')];
}
