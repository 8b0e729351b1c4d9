import { unknownName } from '../../engine/nearest.ts';
import { looseKey } from '../../engine/param-values.ts';
import type { TableParam } from '../../engine/params.ts';
import { UNIT } from '../numbers.ts';
import { columnLetters, type Grid, type GridRow, unmerged } from './grid.ts';
import { type NameFinder, nameFinder } from './names.ts';

/** How far down a header may be. */
export const ROWS_SEARCHED = 50;
const NAME = /^(name|nom|nombre|nome|naam|namn|navn|nazwa|nimi|název|имя|название|名前|名称)$/iu;

/** What a table asks of a sheet's header. */
export interface Headings {
  /** The table's own path among the parameters. */
  path: string;
  table: TableParam;
  /** The heading over the rows' names. */
  name?: string;
  /** The sheet's heading for some of the table's columns. */
  columns?: Readonly<Record<string, string>>;
  /** The sheet may have none of the table's columns, since it brings its own. */
  isOpen?: boolean;
}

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

/** `Move (in)` and `Cost [pts]` say what they count in. */
export function withoutUnit(heading: string): string {
  const [, name, unit] = /^(.{1,100}?) ?[([]([^()[\]]{1,10})[)\]]$/.exec(heading) ?? [];
  return unit !== undefined && unit.replace(UNIT, '') === '' ? name : heading;
}

/** Ways to find the column that a heading means, the surest first. */
function columnFinders({ table, columns: given = {} }: Headings): NameFinder[] {
  const through = (pairs: [heading: string, column: string][]): NameFinder => {
    const [find, columns] = [nameFinder([...new Set(pairs.map(([heading]) => heading))]), new Map(pairs)];
    return (written) => columns.get(find(written) ?? '');
  };
  const free = Object.keys(table.columns).filter((column) => !Object.hasOwn(given, column));
  const renamed = Object.entries(given).filter(([column]) => Object.hasOwn(table.columns, column));
  const own = nameFinder(free);
  const aliased = through(
    free.flatMap((name) => table.columns[name].aliases?.map((alias): [string, string] => [alias, name]) ?? []),
  );
  const unitless = (written: string) => own(withoutUnit(written)) ?? aliased(withoutUnit(written));
  return [through(renamed.map(([column, heading]) => [heading, column])), own, aliased, unitless];
}

function anyOf(finders: readonly NameFinder[]): NameFinder {
  return (written) => finders.reduce<string | undefined>((found, find) => found ?? find(written), undefined);
}

/** The row near the top that names the most columns of the table, which passes over a title and notes. */
export function findHeader(grid: Grid, headings: Headings): { row: GridRow; matches: number } | undefined {
  const findColumn = anyOf(columnFinders(headings));
  const isName = (text: string) =>
    headings.name === undefined ? headings.isOpen && NAME.test(text) : looseKey(text) === looseKey(headings.name);
  const top = [...grid.rows.values()].slice(0, grid.placeOfKey ? 1 : ROWS_SEARCHED).map(unmerged);
  let best: { row: GridRow; matches: number } | undefined;
  for (const row of top) {
    const found = [...row.cells.values()].flatMap(({ text }) => findColumn(text) ?? (isName(text) ? '' : []));
    const matches = new Set(found).size;
    // A title that is a column's name stands alone in the first column; a header has the names' column before it.
    const isTitle = row.cells.size === 1 && row.cells.has(0) && grid.placeOfKey === undefined;
    if (!isTitle && matches > (best?.matches ?? 0)) best = { row, matches };
  }
  if (best !== undefined || !headings.isOpen) return best;
  const widest = Math.max(...top.map(({ cells }) => cells.size));
  const row = top.find(({ cells }) => cells.size >= Math.min(widest, Math.max(2, 0.6 * widest)));
  return row && { row, matches: 0 };
}

export function readLayout(grid: Grid, headings: Headings): Layout {
  const header = findHeader(grid, headings)?.row;
  if (header === undefined) throw noHeader(grid, headings);
  const rows = [...grid.rows.values()].filter(
    (row) => row.number > header.number && !isSameText(unmerged(row), header),
  );
  const used = [...new Set([header, ...rows.map(unmerged)].flatMap((row) => [...row.cells.keys()]))].sort(
    (a, b) => a - b,
  );
  const nameColumn =
    headings.name === undefined
      ? (grid.nameColumn ?? findNameColumn(headings, header, rows, used))
      : columnHeaded(grid, header, headings.name);
  if (nameColumn === undefined) {
    const mend = 'Head the column of names "name".';
    const message = `The first column must hold the rows' names, not their ${header.cells.get(used[0])?.text}. ${mend}`;
    throw grid.refusal(message, header.number, used[0]);
  }
  for (const heading of Object.values(headings.columns ?? {})) columnHeaded(grid, header, heading);

  const columns = new Map<number, string>();
  for (const [rank, findColumn] of columnFinders(headings).entries()) {
    const taken = new Set(columns.values());
    const indexes = new Map<string, number>();
    for (const [index, { text }] of header.cells) {
      const column = (index === nameColumn && rank > 0) || columns.has(index) ? undefined : findColumn(text);
      if (column === undefined || taken.has(column)) continue;
      const first = indexes.get(column);
      if (first !== undefined) {
        const other = header.cells.get(first)?.text as string;
        const clash =
          looseKey(other) === looseKey(text)
            ? `heads column ${columnLetters(first)} too`
            : `and "${other}" both mean ${column}`;
        throw grid.refusal(`"${text}" ${clash}. Keep one of them.`, header.number, index);
      }
      indexes.set(column, index);
      columns.set(index, column);
    }
  }
  // A heading or a note that is merged across the table is no value for each column.
  const isValue = ({ mergedFrom }: { mergedFrom?: number }) => mergedFrom === undefined || columns.has(mergedFrom);
  const body = rows.map((row) => ({ ...row, cells: new Map([...row.cells].filter(([, cell]) => isValue(cell))) }));
  const ignored = used.filter((index) => index !== nameColumn && !columns.has(index));
  return { header, body, nameColumn, columns: new Map([...columns].sort(([a], [b]) => a - b)), ignored };
}

/** The column that the user has called by its heading. */
export function columnHeaded(grid: Grid, header: GridRow, heading: string): number {
  const found = [...header.cells].find(([, { text }]) => looseKey(text) === looseKey(heading));
  if (found !== undefined) return found[0];
  const texts = [...header.cells.values()].map(({ text }) => text);
  throw grid.refusal(unknownName('heading', heading, texts), header.number);
}

/** The column of the game's own rows, or else the one headed Name or Unit, or else the first. */
function findNameColumn(headings: Headings, header: GridRow, body: GridRow[], used: number[]): number | undefined {
  const { table, path } = headings;
  const findColumn = anyOf(columnFinders(headings));
  const findRow = nameFinder(Object.keys(table.default));
  const heading = (index: number) => header.cells.get(index)?.text ?? '';
  const holdsKnownRows = new Set<number>();
  for (const row of body) {
    for (const [index, { text }] of row.cells) if (findRow(text) !== undefined) holdsKnownRows.add(index);
  }

  const [first, ...others] = used;
  const column = findColumn(heading(first));
  const isStatistic = column !== undefined && table.columns[column].kind !== 'text';
  const unread = used.filter((index) => findColumn(heading(index)) === undefined);
  const noun = looseKey(path.replace(/.*\./, ''));
  const nouns = [noun, noun.replace(/s$/, ''), noun.replace(/ies$/, 'y')];
  const headed = (words: string[]) => unread.find((index) => words.includes(looseKey(heading(index))));
  const named =
    unread.find((index) => NAME.test(heading(index))) ??
    headed(nouns.map((word) => `${word}name`)) ??
    headed([...nouns, 'title']);
  if (named !== undefined && holdsKnownRows.has(named) && !holdsKnownRows.has(first)) return named;
  if (!isStatistic && holdsKnownRows.has(first)) return first;
  if (named !== undefined) return named;
  const isRowNumber = body.every((row) => /^\d*$/.test(row.cells.get(first)?.text ?? ''));
  if (!isStatistic && !isRowNumber) return first;
  return (
    others.find((index) => unread.includes(index) && holdsKnownRows.has(index)) ?? (isStatistic ? undefined : first)
  );
}

/** A long table may repeat its header. */
function isSameText(row: GridRow, header: GridRow): boolean {
  const isSame = ([index, { text }]: [number, { text: string }]) => header.cells.get(index)?.text === text;
  return row.cells.size === header.cells.size && [...row.cells].every(isSame);
}

function noHeader(grid: Grid, { path, table, columns: given }: Headings): Error {
  if (grid.rows.size === 0) return grid.refusal('It is empty.');
  const columns = Object.keys(table.columns).map((column) => given?.[column] ?? column);
  const start = grid.placeOfKey ? 'Give each row keys' : 'Start with a row';
  const wanted = `No header names a column of ${path}. ${start} such as: name, ${columns.join(', ')}.`;
  const row = [...grid.rows.values()].find(({ cells }) => cells.size > 1);
  if (row === undefined) return grid.refusal(wanted);
  const [, [index, { text }]] = row.cells;
  const hint = unknownName('column', text, columns);
  return grid.refusal(hint.endsWith('?') ? `${hint} ${wanted}` : wanted, row.number, index);
}
