// One-line findings about metrics. One thing is said to exceed another only when their intervals do not overlap.

import type { Figure, LeaderRow, MetricRow } from '../findings/rows.ts';
import { counted, formatFigure, formatMean, formatNumber } from './numbers.ts';
import { bySide, isNeverSeen, meanOf, meanText } from './series.ts';
import { listed } from './text.ts';

const mean = (row: MetricRow) => formatMean(meanOf(row)).value;
const highestFirst = (rows: MetricRow[]) => rows.toSorted((a, b) => b.mean - a.mean);

/** A handful of values can agree by luck, which gives an interval of no width and no meaning. */
const FEWEST_TO_RANK = 10;

function clearlyHighest([top, ...rest]: MetricRow[]): boolean {
  const above = (row: MetricRow) => (top.ci_low ?? -Infinity) > (row.ci_high ?? Infinity);
  return top.n >= FEWEST_TO_RANK && rest.every(above);
}

function span(rows: MetricRow[]): string {
  const ranked = highestFirst(rows).map(mean);
  const [most, least] = [ranked[0], ranked[ranked.length - 1]];
  return most === least ? most : `from ${least} to ${most}`;
}

function across(rows: MetricRow[]): string {
  const variants = new Set(rows.map((row) => row.variant)).size;
  return variants > 1 ? ` across ${counted(variants, 'variant')}` : '';
}

/** `rows` are one series, by variant and side; `what` is such as "Damage per game". */
export function metricFinding(rows: MetricRow[], what: string): string {
  if (rows.every(isNeverSeen)) return `${what}: ${meanText(rows[0])}`;
  if (across(rows)) return `${what} averages ${span(rows)}${across(rows)}`;
  if (rows.length === 1) return `${what} averages ${mean(rows[0])}${rows[0].side && ` for ${rows[0].side}`}`;
  const ranked = highestFirst(rows);
  if (clearlyHighest(ranked)) {
    const [top, next] = ranked;
    return `${what} is ${rows.length === 2 ? 'higher' : 'highest'} for ${top.side}: ${mean(top)} to ${next.side}’s ${mean(next)}`;
  }
  if (rows.length > 2) return `${what} averages ${span(rows)}, with no side clearly highest`;
  return `${what} averages ${listed(rows.map((row) => `${mean(row)} for ${row.side}`))}`;
}

/** `rows` are one series in one variant, by source, with or without sides. */
export function sourceFinding(rows: MetricRow[], what: string): string {
  const pooled = rows.filter((row) => row.side === '');
  const ranked = highestFirst(pooled.length > 0 ? pooled : rows);
  if (clearlyHighest(ranked)) return `${what} is highest for ${ranked[0].subject}`;
  return `${what} averages ${span(bySide(rows))}, with no source clearly highest`;
}

/** `rows` are the games' length in each variant. */
export function lengthFinding(rows: MetricRow[], unit: string): string {
  if (rows.length > 1) return `Games average ${span(rows)} ${unit}${across(rows)}`;
  const [row] = rows;
  if (row.min === row.max) {
    return `${row.n === 1 ? 'The one' : 'Every'} game lasted ${counted(row.min, unit.slice(0, -1))}`;
  }
  const range = (low: number, high: number) => [...new Set([low, high])].map(formatNumber).join(' to ');
  const spread =
    row.n < 20 ? `all took ${range(row.min, row.max)}` : `at least nine in ten took ${range(row.p05, row.p95)}`;
  return `Games last ${mean(row)} ${unit} on average; ${spread}`;
}

export function leaderFigure({ leader_wins: value, ci_low: low, ci_high: high }: LeaderRow): Figure {
  return { value, low, high };
}

/** Of the round asked for, or else the one halfway through a typical game. `leaders` are one variant's, and not empty. */
export function leaderSentence(leaders: readonly LeaderRow[], round?: number): string {
  const most = Math.max(...leaders.map(({ games }) => games));
  const common = leaders.filter(({ games }) => games >= most / 2);
  const row = leaders.find((own) => own.round === round) ?? common[Math.floor((common.length - 1) / 2)];
  return `The leader after round ${row.round} goes on to win ${formatFigure(leaderFigure(row), true).full} of games`;
}
