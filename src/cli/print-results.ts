import picocolors from 'picocolors';
import stringWidth from 'string-width';
import { fairnessOf, winRateOf } from '../findings/fairness.ts';
import { featured, type Results } from '../findings/results.ts';
import type { MetricRow, WinRateRow } from '../findings/rows.ts';
import { answerOf, incompleteNote } from '../report/answer.ts';
import { binName, binsFor, sharesIn } from '../report/bins.ts';
import { expectSection } from '../report/checks.ts';
import type { Presentation, Section } from '../report/content.ts';
import { leaderSentence, lengthFinding } from '../report/metric-sentences.ts';
import { formatMean, formatNumber, formatRate, formatShare } from '../report/numbers.ts';
import {
  bySide,
  eventOf,
  isOccasional,
  leadingMetrics,
  lengthOf,
  meanOf,
  meanText,
  seenText,
  select,
} from '../report/series.ts';
import { wrap } from '../report/text.ts';
import { type Column, textTable } from './text-table.ts';

export interface Terminal {
  colour: boolean;
  width: number;
}

interface Page {
  heading(text: string): string[];
  prose(text: string): string[];
  table<Row>(rows: Row[], columns: Column<Row>[]): string[];
}

const WIDEST_PROSE = 100;
const MOST_ROWS = 70;
const MOST_ENDINGS = 8;
const BAR_LENGTH = 24;

/** What a run prints: the answer, and then the figures behind it. Ends with a new line. */
export function formatResults(
  whole: Results,
  { colour, width }: Terminal,
  { view: study, checks = [] }: Presentation = {},
): string {
  const { bold, dim } = picocolors.createColors(colour);
  const prose = (text: string) => wrap(text, Math.min(width, WIDEST_PROSE), stringWidth);
  const page: Page = {
    prose,
    heading: (text) => prose(text).map(bold),
    table: (rows, columns) => [
      ...textTable(rows.slice(0, MOST_ROWS), columns, width, dim),
      ...(rows.length > MOST_ROWS
        ? [`  … and ${formatNumber(rows.length - MOST_ROWS)} more rows, in the results folder.`]
        : []),
    ],
  };
  const results = featured(whole);
  const { headline, detail } = study?.answer ?? answerOf(results);
  const sections = [
    [...page.heading(`${headline}.`), ...`${detail} ${incompleteNote(results)}`.split('\n').flatMap(prose)],
    ...(study?.sections.map((section) => sectionLines(section, page)) ?? commonSections(results, page)),
    ...[...expectSection(whole), ...checks].map((section) => sectionLines(section, page)),
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}

function commonSections(results: Results, page: Page): string[][] {
  const metrics = leadingMetrics(results).map((metric) => metricSection(results, metric, page));
  return [winRates(results, page), endings(results, page), length(results, page), leaders(results, page), ...metrics];
}

function sectionLines({ heading, table, notes = [], isMethod }: Section, page: Page): string[] {
  if (isMethod) return [];
  const columns = table?.columns.map((column, index) => ({ ...column, cell: (row: string[]) => row[index] }));
  return [
    ...page.heading(heading),
    ...(table && columns ? page.table(table.rows, columns) : []),
    ...notes.flatMap(page.prose),
  ];
}

function variantColumn(results: Results): Column<{ variant: string }>[] {
  return results.run.variants.length > 1 ? [{ head: 'Variant', cell: (row) => row.variant, name: true }] : [];
}

function winRates(results: Results, page: Page): string[] {
  const variants = fairnessOf(results);
  const rows = variants.flatMap((variant) => variant.rows);
  if (rows.length === 0) return [];
  const spoilers = new Set(variants.flatMap((variant) => variant.spoilers));
  const count = (head: string, key: 'wins' | 'losses' | 'draws' | 'capped' | 'errors'): Column<WinRateRow>[] =>
    rows.some((row) => row[key] > 0) ? [{ head, cell: (row) => formatNumber(row[key]), optional: true }] : [];
  const columns: Column<WinRateRow>[] = [
    ...variantColumn(results),
    { head: 'Side', cell: (row) => (spoilers.has(row) ? `${row.side} (spoiler)` : row.side), name: true },
    { head: 'Win rate', cell: (row) => formatRate(winRateOf(row)).value },
    { head: '95% interval', cell: (row) => formatRate(winRateOf(row)).interval },
    ...count('Wins', 'wins'),
    ...count('Losses', 'losses'),
    ...count('Draws', 'draws'),
    ...count('Capped', 'capped'),
    ...count('Errors', 'errors'),
    { head: 'Agent', cell: (row) => row.agent, name: true, optional: true },
  ];
  return [...page.heading('Win rates'), ...page.table(rows, columns)];
}

function endings(results: Results, page: Page): string[] {
  const games = new Map<string, number>();
  for (const row of results.endings) games.set(row.reason, (games.get(row.reason) ?? 0) + row.games);
  const rows = [...games].sort((a, b) => b[1] - a[1]);
  const sum = (some: typeof rows) => some.reduce((total, [, count]) => total + count, 0);
  const total = sum(rows);
  if (total === 0) return [];
  const rest = rows.length > MOST_ENDINGS ? rows.splice(MOST_ENDINGS - 1) : [];
  if (rest.length > 0) rows.push([`(${rest.length} others)`, sum(rest)]);
  return [
    ...page.heading(results.run.variants.length > 1 ? 'Endings, all variants together' : 'Endings'),
    ...page.table(rows, [
      { head: 'Reason', cell: ([reason]) => reason || '(none given)', name: true },
      { head: 'Share', cell: ([, count]) => formatShare(count / total) },
      { head: 'Games', cell: ([, count]) => formatNumber(count) },
    ]),
  ];
}

function length(results: Results, page: Page): string[] {
  const { metric, unit } = lengthOf(results);
  const rows = select(results.metrics, { metric, per: 'game', side: '', subject: '' });
  if (rows.length === 0) return [];
  const { interval } = formatMean(meanOf(rows[0]));
  const doubt = rows.length === 1 && interval ? ` The mean’s 95% interval is ${interval}.` : '';
  return [...page.heading('Length'), ...page.prose(`${lengthFinding(rows, unit)}.${doubt}`)];
}

function leaders({ leaders: rows = [], run }: Results, page: Page): string[] {
  return rows.length === 0 || run.variants.length > 1
    ? []
    : [...page.heading('The lead'), ...page.prose(`${leaderSentence(rows)}.`)];
}

function metricSection(results: Results, metric: string, page: Page): string[] {
  const series = select(results.metrics, { metric, subject: '' });
  const rows = bySide(select(series, { per: 'game' }));
  if (rows.length === 0) return [];
  const events = select(series, { per: 'event' });
  const perEvent = ({ variant, side }: MetricRow) => select(events, { variant, side }).at(0);
  const occasional = isOccasional(results, metric);
  const columns: Column<MetricRow>[] = [
    ...variantColumn(results),
    { head: 'Side', cell: (row) => row.side || 'all', name: true },
    occasional ? { head: 'Games in which it came', cell: seenText } : { head: 'Per game', cell: meanText },
    { head: `Per ${eventOf(metric)}`, cell: (row) => meanText(perEvent(row)), optional: !occasional },
  ];
  return [
    ...page.heading(`${metric === 'damage' ? 'Damage' : metric}: means, with 95% intervals`),
    ...page.table(rows, columns),
    ...(metric === 'damage' && results.run.variants.length === 1 ? damageHistogram(results, page) : []),
  ];
}

function damageHistogram(results: Results, page: Page): string[] {
  const rows = select(results.distributions, { metric: 'damage', per: 'event', side: '', subject: '' });
  if (rows.length < 2) return [];
  const bins = binsFor([rows], 10);
  const shares = sharesIn(bins, rows);
  const most = Math.max(...shares);
  const beyond = 1 - shares.reduce((sum, share) => sum + share, 0);
  const bars = shares.map((share, bin) => ({ name: binName(bins, bin), share }));
  if (beyond > 1e-9) bars.push({ name: 'other', share: beyond });
  const bar = (share: number) => '█'.repeat(Math.round((BAR_LENGTH * share) / most));
  return [
    '',
    ...page.table(bars, [
      { head: 'Damage', cell: ({ name }) => name },
      { head: 'Attacks', cell: ({ share }) => formatShare(share) },
      { head: '', cell: ({ share }) => bar(share), name: true, optional: true },
    ]),
  ];
}
