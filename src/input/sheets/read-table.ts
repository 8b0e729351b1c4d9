import { distance } from 'fastest-levenshtein';
import { nearestName } from '../../engine/nearest.ts';
import type { Rows } from '../../engine/param-paths.ts';
import type { Row, TableParam } from '../../engine/params.ts';
import type { Problem } from '../problems.ts';
import { type Notation, notationOf } from './cell-numbers.ts';
import { readCell } from './cell-values.ts';
import type { Grid, GridRow } from './grid.ts';
import { type Layout, readLayout } from './header.ts';
import { type NameFinder, nameFinder, unguarded } from './names.ts';

const SUMMARY = /^((sub|grand)[ -]?)?(totals?|sum|average):?$/i;
/** Not a name: a sentence, a label, a comment or a rule. */
const NOTE = /[.:]|^(#|\*|\/\/|```|[-=_]{3})/;
const MOST_WARNINGS = 20;

export interface TableWanted {
  /** The table's own path among the parameters. */
  path: string;
  table: TableParam;
  /** All the game's tables by path, for columns that name a row of another. */
  tables: ReadonlyMap<string, TableParam>;
}

/** A sheet read as one of a game's tables. */
export class SheetTable {
  /** Only the cells that were filled in. */
  readonly rows: Rows = Object.create(null);
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];
  private readonly grid: Grid;
  private readonly path: string;
  private readonly table: TableParam;
  private readonly layout: Layout;
  private readonly notation: Notation;
  private readonly findRow: NameFinder;
  private readonly findRowOf = new Map<string, NameFinder>();
  /** By the row's name: as it is if the game has that row, and otherwise in lower case. */
  private readonly rowNumbers = new Map<string, number>();

  constructor(grid: Grid, { path, table, tables }: TableWanted) {
    this.grid = grid;
    this.path = path;
    this.table = table;
    this.findRow = nameFinder(Object.keys(table.default));
    for (const [other, { default: rows }] of tables) this.findRowOf.set(other, nameFinder(Object.keys(rows)));
    this.layout = readLayout(grid, path, table);
    const { header, body, columns } = this.layout;
    const numeric = [...columns].filter(([, column]) => ['int', 'number'].includes(table.columns[column].kind));
    const numberCells = body.flatMap((row) => numeric.flatMap(([index]) => row.cells.get(index) ?? []));
    this.notation = notationOf(numberCells, grid.delimiter);

    this.warnOfIgnoredColumns();
    this.refuseRowsAboveHeader();
    for (const row of body) this.readRow(row);
    if (body.length === 0) this.warn('There are no rows below this header.', header.number);
    this.warnOfMisspeltRows();
  }

  /** Where a row's name or one of its cells stands. */
  place(name?: string, column?: string): string {
    if (name === undefined) return this.grid.place();
    const [index] = [...this.layout.columns].find(([, known]) => known === column) ?? [this.layout.nameColumn];
    return this.grid.place(this.rowNumbers.get(this.keyOf(name)), index);
  }

  private readRow(row: GridRow): void {
    const { header, nameColumn, columns } = this.layout;
    const filled = [...columns.keys()].filter((index) => row.cells.has(index));
    const nameCell = row.cells.get(nameColumn);
    if (nameCell === undefined) {
      if (filled.length > 0) this.report('This row has values, but no name.', row.number, nameColumn);
      return;
    }
    if (nameCell.fault !== undefined) return this.report(nameCell.fault, row.number, nameColumn);
    const known = this.findRow(nameCell.text);
    const name = known ?? unguarded(nameCell.text).replace(/\s+/g, ' ').trim();
    if (known === undefined && (SUMMARY.test(name) || (filled.length === 0 && NOTE.test(name)))) {
      return this.warn(`"${name}" is taken for a note or a total, and ignored.`, row.number, nameColumn);
    }
    const first = this.rowNumbers.get(this.keyOf(name));
    if (first !== undefined) {
      return this.report(`"${name}" is repeated: row ${first} has it too. Keep one of them.`, row.number, nameColumn);
    }
    this.rowNumbers.set(this.keyOf(name), row.number);

    const overflow = [...row.cells.keys()].find((index) => index >= (header.width ?? Infinity));
    if (overflow !== undefined) {
      const mend = `Put quotation marks around any cell that holds ${JSON.stringify(this.grid.delimiter)}.`;
      this.report(`This row has more cells than the header. ${mend}`, row.number, overflow);
    } else if (known === undefined && filled.length === 0) {
      this.warn(`"${name}" has no values, so it joins ${this.path} with every default.`, row.number, nameColumn);
    }
    this.rows[name] = overflow === undefined ? this.readCells(row, name, known) : {};
  }

  private readCells(row: GridRow, name: string, known: string | undefined): Row {
    const cells: Row = {};
    for (const [index, column] of this.layout.columns) {
      const cell = row.cells.get(index);
      if (cell === undefined) continue;
      const declared = this.table.columns[column];
      const usual = known === undefined ? declared.default : this.table.default[known][column];
      const named = declared.kind === 'rowOf' ? this.findRowOf.get(declared.table)?.(cell.text) : undefined;
      const read = readCell(
        { ...cell, text: named ?? cell.text },
        declared,
        `${this.path}.${name}.${column}`,
        usual,
        this.notation,
      );
      if (read.problem === undefined) cells[column] = read.value;
      else this.report(read.problem, row.number, index);
    }
    return cells;
  }

  private warnOfIgnoredColumns(): void {
    const { header, ignored } = this.layout;
    for (const index of ignored) {
      const heading = header.cells.get(index)?.text;
      const nearest = heading && nearestName(heading, Object.keys(this.table.columns));
      const message =
        heading === undefined
          ? 'This column has no header, and is ignored.'
          : `${this.path} has no column "${heading}", so it is ignored. The nearest is "${nearest}".`;
      this.warn(message, header.number, index);
    }
  }

  /** Sorting a sheet can move its header down among the rows. */
  private refuseRowsAboveHeader(): void {
    const { header, nameColumn, columns } = this.layout;
    for (const { number, cells } of this.grid.rows.values()) {
      if (number >= header.number) return;
      const isKnown = this.findRow(cells.get(nameColumn)?.text ?? '') !== undefined;
      const filled = [...columns.keys()].filter((index) => cells.has(index)).length;
      const where = `above the header in row ${header.number}`;
      if (isKnown && filled > 0) this.report(`This row is ${where}. Move it below.`, number, nameColumn);
      else if (filled === columns.size) this.warn(`This row is ${where}, and is ignored.`, number, nameColumn);
    }
  }

  /** A misspelt name adds a row, and leaves the one that was meant at its defaults. */
  private warnOfMisspeltRows(): void {
    const absent = Object.keys(this.table.default).filter((name) => !(name in this.rows));
    if (absent.length === 0) return;
    for (const name of Object.keys(this.rows).filter((name) => !Object.hasOwn(this.table.default, name))) {
      const nearest = nearestName(name, absent) as string;
      if (distance(name.toLowerCase(), nearest.toLowerCase()) > Math.min(2, nearest.length / 2)) continue;
      const message = `"${name}" is added as a new row of ${this.path}. Did you mean "${nearest}"?`;
      this.warn(message, this.rowNumbers.get(this.keyOf(name)), this.layout.nameColumn);
    }
  }

  private keyOf(name: string): string {
    return Object.hasOwn(this.table.default, name) ? name : name.toLowerCase();
  }

  private report(message: string, row: number, column: number): void {
    this.problems.push({ place: this.grid.place(row, column), message });
  }

  private warn(message: string, row?: number, column?: number): void {
    const { length } = this.warnings;
    if (length < MOST_WARNINGS) this.warnings.push({ place: this.grid.place(row, column), message });
    if (length === MOST_WARNINGS) this.warnings.push({ place: this.place(), message: 'More warnings are left out.' });
  }
}
