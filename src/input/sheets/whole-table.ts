import { MAX_TABLE_ROWS } from '../../engine/param-draft.ts';
import type { Rows } from '../../engine/param-paths.ts';
import { looseKey, showValue } from '../../engine/param-values.ts';
import {
  bool,
  type Checked,
  type Columns,
  int,
  NONE,
  number,
  orNone,
  type RollParam,
  type ScalarParam,
  type TableParam,
  table,
  text,
} from '../../engine/params.ts';
import { isPair } from '../../rulebook/values.ts';
import { isNone, readBool } from '../numbers.ts';
import type { Written } from '../written.ts';
import { isNumeric, notationOf, readCellNumber } from './cell-numbers.ts';
import { ANY_NUMBER, isDice } from './cell-values.ts';
import type { Cell, Grid } from './grid.ts';
import { findHeader, readLayout, withoutUnit } from './header.ts';
import { nameFinder, unguarded } from './names.ts';
import { SheetTable, type TableWanted } from './read-table.ts';
import { gridOf, reportRemarks, requestsIn, type SheetRequest, unlessRefused } from './sheet-request.ts';

export interface WholeTableWanted {
  path: string;
  /** The columns that have a meaning. The table has them whether or not the sheet does. */
  columns: Columns;
  /** By column, its other headings. */
  aliases?: Readonly<Record<string, readonly string[]>>;
  /** The declaration for any other column of dice and numbers. */
  dice?: RollParam;
  /** Gains each file that is read, by its absolute path. */
  hashes: Map<string, string>;
}

export interface WholeTable {
  table: TableParam;
  /** The columns that the sheet has. */
  given: string[];
  /** Where a cell stands, or a row's name, or a column's heading. */
  place(row?: string, column?: string): string;
  /** A cell as it was typed, with its marks. */
  typed(row: string, column: string): string | undefined;
}

/** Reads a table that nobody has declared: the sheet gives its rows and its columns, and the cells give their types. */
export function readWholeTable(written: Written, asked: WholeTableWanted): WholeTable | undefined {
  const { problems } = written.source;
  const before = problems.count;
  const declared = Object.entries(asked.columns).map(([name, column]) => [
    name,
    { aliases: asked.aliases?.[name], ...column },
  ]);
  const known = table(Object.fromEntries(declared) as Columns, {});
  const layers: { request: SheetRequest; grid: Grid }[] = [];
  for (const request of requestsIn(written, { path: asked.path, table: known, tables: new Map(), isOpen: true })) {
    const grid = request && unlessRefused(written, () => gridOf(request, asked.hashes));
    if (request !== undefined && grid !== undefined) layers.push({ request, grid });
  }
  if (problems.count > before) return undefined;

  return unlessRefused(written, () => {
    const columns = { ...known.columns, ...otherColumns(layers, known.columns, asked.dice) };
    const sheets: SheetTable[] = [];
    let rows: Rows = Object.create(null);
    for (const { request, grid } of layers) {
      if (request.wanted.replace) rows = Object.create(null);
      const sheet = new SheetTable(grid, {
        ...spelt(request.wanted, columns),
        table: table(columns, rows),
        replace: false,
      });
      reportRemarks(written, sheet);
      sheets.unshift(sheet);
      for (const [name, cells] of Object.entries(sheet.rows)) {
        if (['*', '__proto__'].includes(name))
          problems.add({ place: sheet.place(name), message: `"${name}" cannot name a row of ${asked.path}.` });
        else rows[name] = { ...rows[name], ...cells };
      }
    }
    if (Object.keys(rows).length > MAX_TABLE_ROWS)
      written.report(`${asked.path} has more than ${MAX_TABLE_ROWS} rows.`);
    if (problems.count > before) return undefined;
    const place = (row?: string, column?: string) => {
      const having = sheets.filter((sheet) =>
        row === undefined ? sheet.columns.includes(column ?? '') : row in sheet.rows,
      );
      const setter = having.find((sheet) => sheet.rows[row ?? '']?.[column ?? ''] !== undefined);
      return (setter ?? having[0] ?? sheets[0]).place(row, column);
    };
    const typed = (row: string, column: string) => {
      const sheet = sheets.find(({ rows }) => rows[row]?.[column] !== undefined);
      const [index] = [...(sheet?.layout.columns ?? [])].find(([, name]) => name === column) ?? [-1];
      return sheet?.layout.body.find(({ number }) => number === sheet.rowNumbers.get(row))?.cells.get(index)?.text;
    };
    return {
      typed,
      table: table(columns, rows),
      given: [...new Set(sheets.toReversed().flatMap((sheet) => sheet.columns))],
      place,
    };
  });
}

/** The request, with its columns spelt as the table came to spell them. */
function spelt(wanted: TableWanted, columns: Columns): TableWanted {
  const find = nameFinder(Object.keys(columns));
  const respelt = <Value>(map: Readonly<Record<string, Value>>) =>
    Object.fromEntries(Object.entries(map).map(([key, value]) => [find(key) ?? find(columnName(key)) ?? key, value]));
  const { none } = wanted;
  return { ...wanted, columns: respelt(wanted.columns ?? {}), none: typeof none === 'object' ? respelt(none) : none };
}

/** `Max damage` becomes `maxDamage`, and `AP` becomes `ap`. */
function columnName(heading: string): string {
  const words = withoutUnit(heading).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const cased = words.map((word, at) => {
    const [first, ...rest] = word === word.toUpperCase() ? word.toLowerCase() : word;
    return (at === 0 ? first.toLowerCase() : first.toUpperCase()) + rest.join('');
  });
  return cased.join('');
}

function otherColumns(
  layers: readonly { request: SheetRequest; grid: Grid }[],
  known: Columns,
  dice?: RollParam,
): Columns {
  const found = new Map<string, { name: string; headings: string[]; cells: Cell[]; delimiter?: string }>();
  for (const { request, grid } of layers) {
    const renames = Object.entries(request.wanted.columns ?? {});
    const ofKnown = Object.fromEntries(renames.filter(([column]) => Object.hasOwn(known, column)));
    const { header, body, ignored } = readLayout(grid, { ...request.wanted, columns: ofKnown });
    for (const index of ignored) {
      const heading = header.cells.get(index)?.text ?? '';
      const name = columnName(renames.find(([, other]) => looseKey(other) === looseKey(heading))?.[0] ?? heading);
      if (name === '' || name in Object.prototype || nameFinder(Object.keys(known))(name) !== undefined) continue;
      const column = found.get(looseKey(name)) ?? { name, headings: [], cells: [], delimiter: grid.delimiter };
      found.set(looseKey(name), column);
      column.headings.push(heading);
      for (const { cells } of body) if (cells.has(index)) column.cells.push(cells.get(index) as Cell);
    }
  }
  const columns = [...found.values()].map(({ name, headings, cells, delimiter }) => [
    name,
    { ...columnFor(cells, delimiter, dice), aliases: headings },
  ]);
  return Object.fromEntries(columns);
}

function columnFor(all: readonly Cell[], delimiter: string | undefined, dice: RollParam | undefined): ScalarParam {
  const cells = all
    .filter((cell) => cell.fault === undefined && !isNone(cell.text))
    .map((cell) => ({ ...cell, text: unguarded(cell.text) }));
  if (cells.some((cell) => isPair(cell.text))) return text('');
  const numbers = cells.filter((cell) => isNumeric(cell.text));
  if (numbers.length === cells.length) {
    const notation = notationOf(numbers, delimiter);
    const read = numbers.map((cell) => readCellNumber(cell, ANY_NUMBER, '', notation));
    return orNone(
      read.every((each) => each.problem === undefined && Number.isSafeInteger(each.value)) ? int(0) : number(0),
    );
  }
  if (cells.every((cell) => typeof readBool(cell.text) === 'boolean' || /^[x✓✔☑☐]$/i.test(cell.text)))
    return bool(false);
  const amounts = numbers.length + cells.filter((cell) => isDice(cell.text)).length;
  if (amounts === cells.length && dice !== undefined) return orNone(dice);
  return amounts === 0 ? text('') : text(NONE, { read: numberOrText });
}

/** A column of numbers may have a formula or a word among them, and its numbers can still be tuned. */
function numberOrText(given: unknown): Checked {
  if (typeof given === 'string' || Number.isFinite(given)) return { value: given as string | number };
  return { problem: `It must be a number or text, not ${showValue(given)}.` };
}

/** Numbers by the heading of their row, and then of their column. */
export interface Chart {
  rows: Record<string, Record<string, number | typeof NONE>>;
}

/** Reads a chart to look numbers up in, such as strength against toughness. A heading that is a number is spelt plainly. */
export function readChart(written: Written, hashes: Map<string, string>): Chart | undefined {
  const wanted = { path: written.key, table: table({}, {}), tables: new Map(), isOpen: true };
  const [request, ...more] = requestsIn(written, wanted);
  if (more.length > 0) return written.mustBe('one sheet');
  if (request === undefined) return undefined;
  return unlessRefused(written, () => {
    const grid = gridOf(request, hashes);
    const header = findHeader(grid, wanted)?.row;
    const body = [...grid.rows.values()].filter(
      (row) => header !== undefined && row.number > header.number && row.cells.size > 1,
    );
    if (header === undefined || body.length === 0)
      throw grid.refusal('A chart needs a row of headings, and rows of numbers below it.');
    const first = Math.min(...body.map(({ cells }) => [...cells.keys()][0]));
    const notation = notationOf(
      body.flatMap(({ cells }) => [...cells.values()]),
      grid.delimiter,
    );
    const read = (cell: Cell) => readCellNumber(cell, ANY_NUMBER, 'A cell of a chart', notation);
    const label = (cell: Cell) => {
      const checked = read(cell);
      return checked.problem === undefined ? String(checked.value) : cell.text;
    };
    const headings = [...header.cells]
      .filter(([index]) => index > first)
      .map(([index, cell]) => ({ index, name: label(cell) }));
    const twin = headings.find(({ name }, at) => headings.findIndex((other) => other.name === name) < at);
    if (twin !== undefined)
      throw grid.refusal(`"${twin.name}" heads two columns. Keep one of them.`, header.number, twin.index);
    const rows = new Map<string, Chart['rows'][string]>();
    for (const { number: row, cells } of body) {
      const heading = cells.get(first);
      if (heading === undefined) throw grid.refusal('This row has values, but no heading.', row, first);
      if (rows.has(label(heading)))
        throw grid.refusal(`"${heading.text}" heads two rows. Keep one of them.`, row, first);
      const values = headings.map(({ index, name }) => {
        const cell = cells.get(index);
        if (cell === undefined || isNone(cell.text)) return [name, NONE];
        const checked = cell.fault === undefined ? read(cell) : { problem: cell.fault };
        if (checked.problem !== undefined) throw grid.refusal(checked.problem, row, index);
        return [name, checked.value];
      });
      rows.set(label(heading), Object.fromEntries(values));
    }
    return { rows: Object.fromEntries(rows) };
  });
}
