import { compile } from '../dice/compile.ts';
import { constant, fixedValue, NONE, textValue } from '../dice/formula.ts';
import { FormulaError, plainName } from '../dice/parse.ts';
import { type GameRows, ownRows } from '../engine/param-upgrades.ts';
import { plainValue } from '../engine/param-values.ts';
import type { Scalar } from '../engine/params.ts';
import type { Stat } from './context.ts';
import { ALIASES, type TableName } from './keys.ts';
import type { Amount } from './plan.ts';
import { boolOf, type Group, isNone, isPair, spelt } from './values.ts';

export type Faces = ReadonlyMap<string, readonly number[]>;

export interface Column {
  readonly name: string;
  readonly index: number;
  /** Each cell that is neither a number nor dice, by its row. */
  readonly texts: Map<string, string>;
  /** Most of its cells are text. */
  isText: boolean;
  hasDice: boolean;
  /** Once keywords have changed it. */
  mayGainDice: boolean;
  isRead: boolean;
  /** Only `defaults` names it. */
  readonly isAdded: boolean;
  /** Its cells hold two values, as in `3/4`, and each has a column of its own. */
  hasPairs: boolean;
}

export const amountOf = (stat: Stat): Amount => (typeof stat === 'number' ? constant(stat) : stat);

/** A number, none or dice; `undefined` for any other text. */
export function readStat(cell: Scalar, faces: Faces): Stat | undefined {
  if (typeof cell !== 'string') return Number(cell);
  if (isNone(cell)) return NONE;
  if (boolOf(cell) !== undefined) return Number(boolOf(cell));
  const name = () => {
    throw new FormulaError('A cell names nothing.');
  };
  try {
    const formula = compile<unknown>(cell, { faces, name });
    return formula.isText ? undefined : formula.hasDice ? formula : fixedValue(formula, undefined);
  } catch (error) {
    if (error instanceof FormulaError) return undefined;
    throw error;
  }
}

/** One of a rulebook's tables, with `defaults` filled in and every cell read. */
export class Table {
  readonly name: TableName;
  readonly rowNames: readonly string[];
  readonly columns: Column[] = [];
  private readonly written = new Map<string, Scalar[]>();
  private readonly read = new Map<string, Stat[]>();

  constructor(name: TableName, rows: GameRows, defaults: Group, faces: Faces) {
    this.name = name;
    this.rowNames = ownRows(rows);
    for (const column of Object.keys(rows[this.rowNames[0]] ?? {})) this.addColumn(column, false);
    const halves = new Map<Column, (row: string) => string>();
    for (const column of [...this.columns]) {
      const cell = (row: string) => plainValue(rows[row][column.name]);
      column.hasPairs = this.rowNames.some((row) => isPair(cell(row)));
      for (const half of column.hasPairs ? [0, 1] : []) {
        const read = (row: string) => (String(cell(row)).split('/')[half] ?? '').replace(/[+"”\s]+$/, '');
        halves.set(this.addColumn(`${column.name}${half + 1}`, false), read);
      }
    }
    const fills = new Map(
      Object.entries(defaults).map(([column, fill]) => [this.column(column) ?? this.addColumn(column, true), fill]),
    );
    const known = new Map<Scalar, Stat | undefined>();
    for (const row of this.rowNames) {
      const cells = this.columns.map((column) => {
        const cell = column.isAdded ? '' : (halves.get(column)?.(row) ?? plainValue(rows[row][column.name]));
        return isNone(cell) ? ((fills.get(column) as Scalar | undefined) ?? '') : cell;
      });
      const stats = cells.map((cell, index) => {
        if (!known.has(cell)) known.set(cell, readStat(cell, faces));
        const stat = this.columns[index].hasPairs && cell !== '' ? undefined : known.get(cell);
        if (stat === undefined) this.columns[index].texts.set(row, String(cell));
        if (typeof stat === 'object') this.columns[index].hasDice = true;
        return stat ?? textValue(String(cell));
      });
      this.written.set(row, cells);
      this.read.set(row, stats);
    }
    for (const column of this.columns) {
      const filled = this.rowNames.filter((row) => !Number.isNaN(this.cells(row)[column.index]));
      column.isText = column.hasPairs || 2 * column.texts.size > filled.length;
    }
  }

  /** By its own name in any letter case and spacing, or by one of the usual other names. */
  column(written: string): Column | undefined {
    const names = this.columns.map((column) => column.name);
    const same = Object.entries(ALIASES)
      .map(([name, others]) => [name, ...others])
      .find((all) => all.some((name) => plainName(name) === plainName(written)));
    const found = [written, ...(same ?? [])].map((name) => spelt(name, names)).find((name) => name !== undefined);
    return this.columns.find((column) => column.name === found);
  }

  has(row: string): boolean {
    return this.read.has(row);
  }

  cells(row: string): readonly Stat[] {
    return this.read.get(row) as Stat[];
  }

  /** Empty for none, and where there is no such column. */
  text(row: string, column: Column | undefined): string {
    const cell = column === undefined ? '' : this.written.get(row)?.[column.index];
    return isNone(cell) ? '' : String(cell);
  }

  private addColumn(name: string, isAdded: boolean): Column {
    const flags = { isText: false, hasDice: false, hasPairs: false, mayGainDice: false, isRead: false };
    const column = { name, index: this.columns.length, texts: new Map(), isAdded, ...flags };
    this.columns.push(column);
    return column;
  }
}
