import type { Results } from '../../findings/results.ts';
import type { MetricRow, Series } from '../../findings/rows.ts';
import { incompleteNote } from '../answer.ts';
import type { Chart } from '../content.ts';
import { lengthFinding, metricFinding, sourceFinding } from '../metric-sentences.ts';
import { counted, formatMean } from '../numbers.ts';
import { bySide, docOf, eventOf, isOccasional, lengthOf, meanOf, select } from '../series.ts';
import { sentence } from '../text.ts';
import type { Heading } from './chart.ts';
import { dotChart } from './dot-chart.ts';
import { histogram } from './histogram.ts';
import { sideColours } from './theme.ts';

/** Beyond this many, histograms cannot be compared by eye, and means are shown in their place. */
const MOST_HISTOGRAMS = 8;
/** Beyond this many, a panel for each side would run to several pages. */
const MOST_SOURCE_DOTS = 64;

/** A metric per event and per game, by side. `name` starts the charts' names. */
export function metricCharts(results: Results, metric: string, name: string): Chart[] {
  return scalesOf(results, metric, name).flatMap(({ per, unit, axis, heading }) => {
    const rows = bySide(select(results.metrics, { metric, per, subject: '' }));
    if (rows.length === 0) return [];
    return spreadChart(results, rows, { ...heading, title: metricFinding(rows, axis) }, axis, unit);
  });
}

/** The same by source, where the game names any. Variants, sides and sources together are too much for one picture. */
export function sourceCharts(results: Results, metric: string, name: string, variant: string): Chart[] {
  const rows = select(results.metrics, { variant, metric }).filter((row) => row.subject !== '');
  if (rows.length === 0) return [];
  return scalesOf(results, metric, name).flatMap(({ per, axis, heading }) =>
    sourceChart(results, select(rows, { per }), heading, axis),
  );
}

function scalesOf(results: Results, metric: string, name: string) {
  const notes = [sentence(docOf(results, metric)), incompleteNote(results)];
  const pers: Series['per'][] = isOccasional(results, metric) ? ['event'] : ['event', 'game'];
  return pers.map((per) => {
    const unit = per === 'game' ? 'game' : eventOf(metric);
    const axis = `${metric === 'damage' ? 'Damage' : metric} per ${unit}`;
    return { per, unit, axis, heading: { name: `${name}-per-${unit}`, notes } };
  });
}

export function lengthCharts(results: Results): Chart[] {
  const { metric, unit } = lengthOf(results);
  const rows = select(results.metrics, { metric, per: 'game', side: '', subject: '' });
  if (rows.length === 0) return [];
  const heading = { name: 'game-length', title: lengthFinding(rows, unit), notes: [incompleteNote(results)] };
  return [spreadChart(results, rows, heading, `Length in ${unit}`, 'game')];
}

function spreadChart(results: Results, rows: MetricRow[], heading: Heading, axis: string, unit: string): Chart {
  const colourOf = sideColours(results);
  const varied = results.run.variants.length > 1;
  const panels = (rows.length > MOST_HISTOGRAMS ? [] : rows).map((row) => {
    const name = [varied ? row.variant : '', row.side].filter(Boolean).join(', ');
    const label = name && `${name}: mean ${formatMean(meanOf(row)).full}`;
    return { label, colour: colourOf(row.side), mean: row.mean, rows: select(results.distributions, row) };
  });
  if (panels.length > 0 && panels.every((panel) => panel.rows.length > 0)) {
    // Every side plays in the same games, whereas an event belongs to one side.
    const counts = new Map(rows.map((row, index) => [unit === 'game' ? row.variant : index, row.n]));
    const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
    const sample = `From ${counted(total, unit)}${varied ? ' in all' : ''}.`;
    const { interval } = formatMean(meanOf(rows[0]));
    const doubt = panels[0].label ? 'Brackets hold 95% intervals.' : `The mean’s 95% interval is ${interval}.`;
    const notes = [...heading.notes, sample, interval && doubt];
    return histogram({ ...heading, notes, panels, axis, of: `${unit}s` });
  }
  const dots = rows.map((row) => ({
    ...meanOf(row),
    ...(varied ? { label: row.variant, panel: row.side } : { label: row.side }),
    colour: colourOf(row.side),
  }));
  return dotChart({ ...heading, notes: [...heading.notes, 'Means with 95% intervals.'], dots, axis, isSeries: true });
}

function sourceChart(results: Results, all: MetricRow[], heading: Omit<Heading, 'title'>, axis: string): Chart[] {
  const split = bySide(all);
  const sided = new Set(split.map((row) => row.subject));
  // A source that belongs to no side, such as a trap, would be in no side's panel.
  const isPooled = split.length > MOST_SOURCE_DOTS || all.some((row) => !sided.has(row.subject));
  const ranked = (isPooled ? select(all, { side: '' }) : split).sort((a, b) => b.mean - a.mean);
  if (new Set(ranked.map((row) => row.subject)).size < 2) return [];
  const colourOf = sideColours(results);
  const sides = [...new Set(all.map((row) => row.side))];
  const dots = ranked.map((row) => ({
    ...meanOf(row),
    label: row.subject,
    panel: row.side,
    colour: colourOf(row.side),
    note: `From ${counted(row.n, row.per === 'game' ? 'game' : eventOf(row.metric))}`,
  }));
  const notes = [
    ...heading.notes,
    `Means${isPooled ? ' for all sides together,' : ''} with 95% intervals${results.run.variants.length > 1 ? `, in the variant “${all[0].variant}”` : ''}.`,
  ];
  const title = sourceFinding(isPooled ? ranked : all, axis);
  return [dotChart({ name: `${heading.name}-by-source`, title, notes, dots, panels: sides, axis })];
}
