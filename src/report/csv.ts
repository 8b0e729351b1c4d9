import { stringify } from 'csv-stringify/sync';
import type { Results } from '../findings/results.ts';
import type { GameRow, MetricTables, Tables } from '../findings/rows.ts';

/** How rows are written. Their keys that start with `param.` follow these columns. */
export interface CsvTable<Row> {
  file: string;
  columns: readonly (keyof Row & string)[];
}

const SERIES = ['variant', 'metric', 'side', 'subject', 'per'] as const;
export const COUNTS = ['games', 'wins', 'losses', 'draws', 'capped', 'errors'] as const;
export const INTERVAL = ['ci_low', 'ci_high'] as const;
const SPREAD = ['sd', 'min', 'p05', 'p25', 'median', 'p75', 'p95', 'max'] as const;

const TABLES: { [Key in keyof Tables]-?: CsvTable<NonNullable<Tables[Key]>[number]> } = {
  winRates: { file: 'win-rates.csv', columns: ['variant', 'side', 'agent', ...COUNTS, 'win_rate', ...INTERVAL] },
  endings: { file: 'endings.csv', columns: ['variant', 'reason', 'games', 'share'] },
  metrics: { file: 'metrics.csv', columns: [...SERIES, 'n', 'mean', ...INTERVAL, ...SPREAD] },
  distributions: { file: 'distributions.csv', columns: [...SERIES, 'value', 'value_to', 'count', 'share', 'at_least'] },
  actions: { file: 'actions.csv', columns: ['variant', 'side', 'kind', 'offered', 'taken'] },
  byRound: { file: 'by-round.csv', columns: ['variant', 'metric', 'side', 'round', 'n', 'mean', ...INTERVAL] },
  pointsByRound: { file: 'points-by-round.csv', columns: ['variant', 'of', 'round', 'n', 'mean', ...INTERVAL] },
  leaders: { file: 'leaders.csv', columns: ['variant', 'round', 'games', 'leader_wins', ...INTERVAL] },
};

/** A file for each of the tables that the results have, by their key there. The default is those of every run. */
export function tableFiles(
  results: Results,
  tables: Readonly<Record<string, { file: string; columns: readonly string[] }>> = TABLES,
): OutputFile[] {
  const { run, repeats } = results;
  const playsNoGame = run.study !== undefined && run.variants.length === 0 && repeats === undefined;
  if (tables === TABLES && playsNoGame) return [];
  return Object.entries(tables).flatMap(([key, table]) => {
    const rows: readonly object[] | undefined = Reflect.get(results, key);
    if (rows === undefined) return [];
    const columns = [...table.columns, ...sweptColumns(rows)];
    return { path: table.file, content: csvLines([columns]) + records(rows, columns) };
  });
}

/** The tables that every run has. Those with rows that the results do not hold are written a variant at a time. */
export function commonFiles(results: Results): { path: string; content: OutputFile['content'] | Iterable<string> }[] {
  const { allMetrics } = results;
  function* text(key: keyof MetricTables): Iterable<string> {
    yield csvLines([[...TABLES[key].columns]]);
    for (const tables of allMetrics?.() ?? []) yield records(tables[key], TABLES[key].columns);
  }
  return tableFiles(results).map((file) => {
    const key = allMetrics && (['metrics', 'distributions'] as const).find((one) => TABLES[one].file === file.path);
    return key === undefined ? file : { ...file, content: text(key) };
  });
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

/** Each distinct cell is written only once, which is several times as fast as giving csv-stringify every row. */
function records(rows: readonly object[], columns: readonly string[]): string {
  const written = new Map<unknown, string>();
  let text = '';
  for (const row of rows as readonly Record<string, unknown>[]) {
    for (let at = 0; at < columns.length; at++) {
      const value = row[columns[at]];
      let cell = written.get(value);
      if (cell === undefined) {
        cell = typeof value === 'number' ? numberCell(value) : csvLines([[value, 0]]).slice(0, -',0\n'.length);
        written.set(value, cell);
      }
      text += at === 0 ? cell : `,${cell}`;
    }
    text += '\n';
  }
  return text;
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
