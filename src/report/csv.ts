import { stringify } from 'csv-stringify/sync';
import type { Results } from '../findings/results.ts';
import type { GameRow } from '../findings/rows.ts';
import { hasPrices } from '../studies/price/record.ts';

interface Table {
  path: string;
  /** `undefined` when the run has no such table, and so no file. */
  rows: (results: Results) => readonly object[] | undefined;
  columns: readonly string[];
}

function table<Row extends object>(
  path: string,
  rows: (results: Results) => readonly Row[] | undefined,
  columns: readonly (keyof Row & string)[],
): Table {
  return { path, rows, columns };
}

const SERIES = ['variant', 'metric', 'side', 'subject', 'per'] as const;
const COUNTS = ['games', 'wins', 'losses', 'draws', 'capped', 'errors'] as const;
const INTERVAL = ['ci_low', 'ci_high'] as const;
const CONFIRMED = ['confirmed', 'confirmed_low', 'confirmed_high'] as const;
const SPREAD = ['sd', 'min', 'p05', 'p25', 'median', 'p75', 'p95', 'max'] as const;

const TABLES = [
  table('win-rates.csv', (r) => r.winRates, ['variant', 'side', 'agent', ...COUNTS, 'win_rate', ...INTERVAL]),
  table('endings.csv', (r) => r.endings, ['variant', 'reason', 'games', 'share']),
  table('metrics.csv', (r) => r.metrics, [...SERIES, 'n', 'mean', ...INTERVAL, ...SPREAD]),
  table('distributions.csv', (r) => r.distributions, [...SERIES, 'value', 'value_to', 'count', 'share', 'at_least']),
  table('actions.csv', (r) => r.actions, ['variant', 'side', 'kind', 'offered', 'taken']),
  table('comparison.csv', (r) => r.comparison, [
    'variant',
    'baseline',
    'measure',
    'difference',
    ...INTERVAL,
    'verdict',
  ]),
  table('tuning.csv', (r) => r.tuning, ['param', 'value', ...INTERVAL, 'target', ...CONFIRMED, 'status']),
  table('prices.csv', (r) => r.prices, ['unit', 'cost', 'price', ...INTERVAL, 'status']),
  table('matchups.csv', (r) => r.matchups, ['entrant', 'opponent', ...COUNTS, 'score', ...INTERVAL]),
  table('standings.csv', (r) => r.standings, ['entrant', 'score', ...INTERVAL, 'nash_share', 'nash_low', 'nash_high']),
  table('sensitivity.csv', (r) => r.sensitivity, ['param', 'origin', 'value', 'difference', ...INTERVAL]),
  table('cross-check.csv', (r) => r.crossCheck, ['agent', 'conclusion', 'value', ...INTERVAL, 'changed']),
];

export function csvFiles(results: Results): OutputFile[] {
  const tables = TABLES.flatMap(({ path, rows: rowsOf, columns: fixed }) => {
    const rows = rowsOf(results);
    if (!rows) return [];
    const columns = [...fixed, ...sweptColumns(rows)];
    return { path, content: csvLines([columns]) + records(rows, columns) };
  });
  return [...tables, ...priceTable(results)];
}

/** The rounded prices, in the shape that a table parameter is read from. */
function priceTable({ run: { study } }: Results): OutputFile[] {
  if (study?.kind !== 'price' || !hasPrices(study)) return [];
  const rows = study.units.map(({ unit, print }) => [unit, print]);
  return [{ path: 'price-table.csv', content: csvLines([['name', study.column], ...rows]) }];
}

/** The text of `games.csv`, a chunk at a time, so that memory does not grow with the games. */
export async function* gamesCsv(metrics: string[], chunks: AsyncIterable<GameRow[]>): AsyncIterable<string> {
  const totals = metrics.map((name) => `metric.${name}`);
  const columns = ['variant', 'game', 'result', 'winners', 'reason', 'length', ...totals];
  yield csvLines([columns]);
  for await (const rows of chunks) yield records(rows, columns);
}

function sweptColumns(rows: readonly object[]): Set<string> {
  return new Set(rows.flatMap((row) => Object.keys(row).filter((key) => key.startsWith('param.'))));
}

// csv-stringify would read a column such as `param.units.tank` as a path into the row, so it is given arrays.
function records(rows: readonly object[], columns: readonly string[]): string {
  return csvLines(rows.map((row) => columns.map((column) => Reflect.get(row, column))));
}

export function csvLines(cells: unknown[][]): string {
  return stringify(cells, { quoted_match: /[\r\n]/, cast: { number: numberCell, string: textCell, boolean: String } });
}

/** Twelve digits keep all that was measured, and drop the noise of binary fractions such as 0.30000000000000004. */
function numberCell(value: number): string {
  if (!Number.isFinite(value)) return '';
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
}

const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?%?$/i;

/** Unlike the library's `escape_formulas`, this spares a name such as `-1`, which no spreadsheet can run. */
function textCell(text: string): string {
  return FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
}

export interface OutputFile {
  /** Inside the results folder, with forward slashes. */
  path: string;
  content: string | Uint8Array;
}
