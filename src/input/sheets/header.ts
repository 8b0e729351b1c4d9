import { unknownName } from '../../engine/nearest.ts';
import type { TableParam } from '../../engine/params.ts';
import { columnLetters, type Grid, type GridRow } from './grid.ts';
import { nameFinder } from './names.ts';

/** How far down a header may be. */
export const ROWS_SEARCHED = 50;

export interface Layout {
  header: GridRow;
  /** The rows below the header. */
  body: GridRow[];
  nameColumn: number;
  /** The game's name for each column that it knows. */
  columns: Map<number, string>;
  /** Columns that hold something which the game does not read. */
  ignored: number[];
}

/** The row near the top that names the most columns of the table, which passes over a title and notes. */
export function findHeader(grid: Grid, table: TableParam): { row: GridRow; matches: number } | undefined {
  const findColumn = nameFinder(Object.keys(table.columns));
  let best: { row: GridRow; matches: number } | undefined;
  for (const row of [...grid.rows.values()].slice(0, ROWS_SEARCHED)) {
    const matches = new Set([...row.cells.values()].flatMap(({ text }) => findColumn(text) ?? [])).size;
    // A title that is a column's name stands alone in the first column; a header has the names' column before it.
    const isTitle = row.cells.size === 1 && row.cells.has(0);
    if (!isTitle && matches > (best?.matches ?? 0)) best = { row, matches };
  }
  return best;
}

export function readLayout(grid: Grid, path: string, table: TableParam): Layout {
  const header = findHeader(grid, table)?.row;
  if (header === undefined) throw noHeader(grid, path, table);
  const body = [...grid.rows.values()].filter((row) => row.number > header.number && !isSameText(row, header));
  const used = [...new Set([header, ...body].flatMap((row) => [...row.cells.keys()]))].sort((a, b) => a - b);
  const nameColumn = findNameColumn(table, header, body, used);
  if (nameColumn === undefined) {
    throw grid.refusal(
      `The first column must hold the rows' names, not their ${header.cells.get(used[0])?.text}.`,
      header.number,
      used[0],
    );
  }

  const findColumn = nameFinder(Object.keys(table.columns));
  const indexes = new Map<string, number>();
  for (const [index, { text }] of header.cells) {
    const column = index === nameColumn ? undefined : findColumn(text);
    if (column === undefined) continue;
    const first = indexes.get(column);
    if (first !== undefined) {
      throw grid.refusal(`"${text}" heads column ${columnLetters(first)} too. Keep one of them.`, header.number, index);
    }
    indexes.set(column, index);
  }
  const columns = new Map([...indexes].map(([column, index]) => [index, column]));
  const ignored = used.filter((index) => index !== nameColumn && !columns.has(index));
  return { header, body, nameColumn, columns, ignored };
}

/** The first column, unless it is plainly a row number or a statistic and another plainly holds the names. */
function findNameColumn(table: TableParam, header: GridRow, body: GridRow[], used: number[]): number | undefined {
  const findColumn = nameFinder(Object.keys(table.columns));
  const findRow = nameFinder(Object.keys(table.default));
  const heading = (index: number) => header.cells.get(index)?.text ?? '';
  const holdsKnownRows = new Set<number>();
  for (const row of body) {
    for (const [index, { text }] of row.cells) if (findRow(text) !== undefined) holdsKnownRows.add(index);
  }

  const [first, ...others] = used;
  const column = findColumn(heading(first));
  const isStatistic = column !== undefined && table.columns[column].kind !== 'text';
  if (!isStatistic && holdsKnownRows.has(first)) return first;
  const isRowNumber = body.every((row) => /^\d*$/.test(row.cells.get(first)?.text ?? ''));
  const unread = others.filter((index) => findColumn(heading(index)) === undefined);
  const headedName = unread.find((index) => /^name$/i.test(heading(index)));
  if (isStatistic || isRowNumber) {
    return headedName ?? unread.find((index) => holdsKnownRows.has(index)) ?? (isStatistic ? undefined : first);
  }
  return headedName !== undefined && holdsKnownRows.has(headedName) ? headedName : first;
}

/** A long table may repeat its header. */
function isSameText(row: GridRow, header: GridRow): boolean {
  const isSame = ([index, { text }]: [number, { text: string }]) => header.cells.get(index)?.text === text;
  return row.cells.size === header.cells.size && [...row.cells].every(isSame);
}

function noHeader(grid: Grid, path: string, table: TableParam): Error {
  if (grid.rows.size === 0) return grid.refusal('It is empty.');
  const columns = Object.keys(table.columns);
  const wanted = `No header names a column of ${path}. Start with a row such as: name, ${columns.join(', ')}.`;
  const row = [...grid.rows.values()].find(({ cells }) => cells.size > 1);
  if (row === undefined) return grid.refusal(wanted);
  const [, [index, { text }]] = row.cells;
  const hint = unknownName('column', text, columns);
  return grid.refusal(hint.endsWith('?') ? `${hint} ${wanted}` : wanted, row.number, index);
}
