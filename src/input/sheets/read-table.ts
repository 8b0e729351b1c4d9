import { distance } from 'fastest-levenshtein';
import { nearestName } from '../../engine/nearest.ts';
import type { Rows } from '../../engine/param-paths.ts';
import { isNumberParam } from '../../engine/param-values.ts';
import { blankRow, NONE, type Row, type Scalar, type TableParam } from '../../engine/params.ts';
import { withoutMarks } from '../numbers.ts';
import type { Problem } from '../problems.ts';
import { isNumeric, type Notation, notationOf } from './cell-numbers.ts';
import { isMark, readCell } from './cell-values.ts';
import { columnLetters, type Grid, RECALCULATE } from './grid.ts';
import { type Headings, type Layout, readLayout } from './header.ts';
import { type NameFinder, nameFinder } from './names.ts';
import { type NamedRow, pickRows } from './pick-rows.ts';
import { Remarks, someOf } from './remarks.ts';

/** The search for a misspelt row compares every new name with every absent one. */
const MOST_COMPARISONS = 1_000_000;

/** A table, and how the user asks for a sheet to be read into it. */
export interface TableWanted extends Headings {
  /** All the game's tables by path, for columns that name a row of another. */
  tables: ReadonlyMap<string, TableParam>;
  /** By heading or column, the values that a row must have. */
  where?: Readonly<Record<string, readonly string[]>>;
  /** What a dash counts as: in the columns that do not say, or by column. */
  none?: number | Readonly<Record<string, Scalar>>;
  /** The sheet is the whole table. */
  replace?: boolean;
  /** What the user wrote of this file with more options, as a line to copy. */
  lineWith?: (more: object) => string;
}

/** A sheet read as one of a game's tables. */
export class SheetTable {
  /** Only the cells that were filled in, unless the sheet replaces the table. */
  readonly rows: Rows = Object.create(null);
  readonly problems: Problem[];
  readonly warnings: Problem[];
  /** The table's columns that the sheet has. */
  readonly columns: string[];
  readonly layout: Layout;
  /** By name, where each row stands in the sheet. */
  readonly rowNumbers = new Map<string, number>();
  private readonly grid: Grid;
  private readonly wanted: TableWanted;
  private readonly noneLine: string | undefined;
  private readonly notation: Notation;
  private readonly faults: Remarks;
  private readonly doubts: Remarks;
  private readonly findRow: NameFinder;
  private readonly findRowOf = new Map<string, NameFinder>();

  constructor(grid: Grid, wanted: TableWanted) {
    const { table, tables, where = {}, replace, isOpen } = wanted;
    this.grid = grid;
    this.wanted = wanted;
    this.faults = new Remarks(grid);
    this.doubts = new Remarks(grid);
    this.findRow = nameFinder(Object.keys(table.default));
    for (const [other, { default: rows }] of tables) this.findRowOf.set(other, nameFinder(Object.keys(rows)));
    this.layout = readLayout(grid, wanted);
    const { header, body, columns } = this.layout;
    this.columns = [...columns.values()];
    const numeric = [...columns].filter(([, column]) => isNumberParam(table.columns[column])).map(([index]) => index);
    const numberCells = body.flatMap((row) => numeric.flatMap((index) => row.cells.get(index) ?? []));
    this.notation = notationOf(numberCells, grid.delimiter);

    this.refuseRowsAboveHeader();
    const { layout, notation, findRow, faults: problems, doubts: warnings } = this;
    const isWhole = replace === true || isOpen === true;
    const rows = pickRows({ grid, layout, notation, numeric, findRow, where, isWhole, problems, warnings });
    this.noneLine = this.lineForNones(rows);
    for (const row of rows) this.readRow(row);
    if (body.length === 0) this.doubts.add('empty', 'There are no rows below this header.', header.number);
    this.refuseMixedLengths(rows);
    this.warnOfStaleFormulas(rows);
    if (replace) this.warnOfAbsentColumns();
    else this.warnOfMisspeltRows(rows);
    this.warnOfIgnoredColumns();
    this.problems = this.faults.list();
    this.warnings = this.doubts.list();
  }

  /** Where a row's name, a cell or a column's heading stands. */
  place(name?: string, column?: string): string {
    const { header, columns, nameColumn } = this.layout;
    const [index] = [...columns].find(([, known]) => known === column) ?? [nameColumn];
    const row = name === undefined ? (column === undefined ? undefined : header.number) : this.rowNumbers.get(name);
    return row === undefined ? this.grid.place() : this.grid.place(row, index);
  }

  private readRow(named: NamedRow): void {
    const { header, nameColumn, columns } = this.layout;
    const { path, table, replace } = this.wanted;
    const { row, name, isKnown } = named;
    this.rowNumbers.set(name, row.number);
    const overflow = [...row.cells.keys()].find((index) => index >= (header.width ?? Infinity));
    if (overflow !== undefined) {
      const mend = `Put quotation marks around any cell that holds ${JSON.stringify(this.grid.delimiter)}.`;
      this.faults.add('overflow', `This row has more cells than the header. ${mend}`, row.number, overflow);
    } else if (!isKnown && columns.size > 0 && ![...columns.keys()].some((index) => row.cells.has(index))) {
      const message = `"${name}" has no values, so it joins ${path} with every default.`;
      this.doubts.add('blank', message, row.number, nameColumn, `"${name}"`);
    }
    const cells = overflow === undefined ? this.readCells(named) : {};
    this.rows[name] = replace ? { ...blankRow(table.columns), ...cells } : cells;
  }

  private readCells({ row, name, isKnown }: NamedRow): Row {
    const { path, table } = this.wanted;
    const cells: Row = {};
    for (const [index, key] of this.layout.columns) {
      const cell = row.cells.get(index);
      if (cell === undefined) continue;
      const column = table.columns[key];
      const named = column.kind === 'rowOf' ? this.findRowOf.get(column.table)?.(cell.text) : undefined;
      const read = readCell(
        { ...cell, text: named ?? cell.text },
        {
          column,
          path: `${path}.${name}.${key}`,
          usual: isKnown ? table.default[name][key] : column.default,
          none: this.noneOf(key),
          noneLine: this.noneLine,
          notation: this.notation,
        },
      );
      const label = `"${cell.text.slice(0, 20)}" ${this.grid.placeOfKey ? `for ${name}` : `in row ${row.number}`}`;
      if (read.problem !== undefined) this.faults.add(`${key} ${read.cause}`, read.problem, row.number, index, label);
      else {
        cells[key] = read.value;
        if (read.warning !== undefined) this.doubts.add(`${read.cause}`, read.warning, row.number, index, label);
      }
    }
    return cells;
  }

  private noneOf(key: string): Scalar | undefined {
    const { table, none } = this.wanted;
    const column = table.columns[key];
    const own = 'none' in column ? column.none : undefined;
    if (typeof none === 'object') return none[key] ?? own;
    return own === NONE ? (none ?? own) : (own ?? none);
  }

  /** One line for all the columns whose dashes have no meaning yet. */
  private lineForNones(rows: readonly NamedRow[]): string | undefined {
    const { table, none, lineWith } = this.wanted;
    const unsettled = [...this.layout.columns].flatMap(([index, key]) => {
      const column = table.columns[key];
      const isOpen = (isNumberParam(column) || column.kind === 'roll') && this.noneOf(key) === undefined;
      const hasNone = isOpen && rows.some(({ row }) => isMark(row.cells.get(index)?.text ?? ''));
      return hasNone ? [[key, Math.max(0, ('min' in column && column.min) || 0)]] : [];
    });
    return lineWith?.({ none: { ...(typeof none === 'object' && none), ...Object.fromEntries(unsettled) } });
  }

  /** The marks are dropped, so 6" and 15 cm would be read as 6 and 15 of the same. */
  private refuseMixedLengths(rows: readonly NamedRow[]): void {
    for (const [index, key] of this.layout.columns) {
      if (!isNumberParam(this.wanted.table.columns[key])) continue;
      let first: string | undefined;
      for (const { row } of rows) {
        const text = row.cells.get(index)?.text ?? '';
        const { length } = withoutMarks(text);
        if (length === undefined || !isNumeric(text)) continue;
        first ??= length;
        if (length === first) continue;
        const message = `${text} is in ${length}, but ${key} is in ${first} above. Use one of them throughout.`;
        this.faults.add(`${key} lengths`, message, row.number, index);
      }
    }
  }

  /** LibreOffice keeps the 0 that another program stored for each formula, unless it is told to recalculate. */
  private warnOfStaleFormulas(rows: readonly NamedRow[]): void {
    const cells = [...this.grid.rows.values()].flatMap((row) => [...row.cells.values()]);
    if (cells.some(({ isFormula, text }) => isFormula && text !== '0')) return;
    for (const { row } of rows) {
      const index = [...this.layout.columns.keys()].find((at) => row.cells.get(at)?.isFormula);
      if (index === undefined) continue;
      const message = `Every formula in this sheet holds 0, so they may never have been worked out. ${RECALCULATE}`;
      this.doubts.add('stale', message, row.number, index);
      return;
    }
  }

  private warnOfIgnoredColumns(): void {
    const { path, table, where = {} } = this.wanted;
    const { header } = this.layout;
    const heading = (index: number) => header.cells.get(index)?.text;
    const findFilter = nameFinder(Object.keys(where));
    const ignored = this.layout.ignored.filter((index) => findFilter(heading(index) ?? '') === undefined);
    if (ignored.length === 0) return;
    const absent = Object.keys(table.columns).filter((column) => !this.columns.includes(column));
    const hints = ignored.flatMap((index) => {
      const nearest = nearName(heading(index) ?? '', absent);
      return nearest === undefined ? [] : ` Did you mean "${nearest}" for "${heading(index)}"?`;
    });
    const names = ignored.map((index) =>
      heading(index) ? `"${heading(index)}"` : `${columnLetters(index)} (no header)`,
    );
    const message =
      ignored.length > 1
        ? `${ignored.length} columns are ignored, as ${path} has none of their names: ${someOf(names)}.`
        : heading(ignored[0]) === undefined
          ? 'This column has no header, and is ignored.'
          : `${path} has no column ${names[0]}, so it is ignored.`;
    const canMap = hints.length === 0 && absent.length > 0 && ignored.some(heading) && !this.wanted.isOpen;
    const unset = canMap ? ` No column sets ${someOf(absent)}.` : '';
    this.doubts.add('ignored', message + hints.join('') + unset, header.number, ignored[0]);
  }

  /** A sheet of costs alone that replaces the table would reset every other stat. */
  private warnOfAbsentColumns(): void {
    const { path, table } = this.wanted;
    const kept = Object.keys(this.rows).filter((name) => Object.hasOwn(table.default, name));
    const isReset = (column: string) => kept.some((name) => table.default[name][column] !== this.rows[name][column]);
    const reset = Object.keys(table.columns).filter((column) => !this.columns.includes(column) && isReset(column));
    if (reset.length === 0) return;
    const message = `This sheet replaces ${path} but lacks ${someOf(reset)}, so its rows lose the game's values for that.`;
    this.doubts.add('reset', message, this.layout.header.number);
  }

  /** Sorting a sheet can move its header down among the rows. */
  private refuseRowsAboveHeader(): void {
    const { header, nameColumn, columns } = this.layout;
    for (const { number, cells } of this.grid.rows.values()) {
      if (number >= header.number) return;
      const isKnown = this.findRow(cells.get(nameColumn)?.text ?? '') !== undefined;
      const filled = [...columns.keys()].filter(
        (index) => cells.has(index) && cells.get(index)?.mergedFrom === undefined,
      );
      const where = `This row is above the header in row ${header.number}`;
      if (isKnown && filled.length > 0) this.faults.add('above', `${where}. Move it below.`, number, nameColumn);
      else if (filled.length === columns.size)
        this.doubts.add('above', `${where}, and is ignored.`, number, nameColumn);
    }
  }

  /** A misspelt name adds a row, and leaves the one that was meant at its defaults. */
  private warnOfMisspeltRows(rows: readonly NamedRow[]): void {
    const { path, table } = this.wanted;
    const absent = Object.keys(table.default).filter((name) => !(name in this.rows));
    const added = rows.filter(({ isKnown }) => !isKnown);
    for (const { name, row } of added.slice(0, MOST_COMPARISONS / absent.length || 0)) {
      const nearest = nearName(name, absent);
      if (nearest === undefined) continue;
      const message = `"${name}" is added as a new row of ${path}. Did you mean "${nearest}"?`;
      this.doubts.add('misspelt', message, row.number, this.layout.nameColumn, `"${name}" for "${nearest}"`);
    }
  }
}

/** The name that this is but a slip away from. */
function nearName(written: string, names: readonly string[]): string | undefined {
  const nearest = nearestName(written, names);
  if (nearest === undefined) return undefined;
  return distance(written.toLowerCase(), nearest.toLowerCase()) <= Math.min(2, nearest.length / 2)
    ? nearest
    : undefined;
}
