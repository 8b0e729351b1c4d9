import { MAX_TABLE_ROWS } from '../../engine/param-draft.ts';
import { MAX_CELLS } from '../limits.ts';
import { InputError } from '../problems.ts';

/** Room for a title, notes and a header beside the rows of a table. */
const SPARE_ROWS = 100;

export const RECALCULATE =
  'Open the file in a spreadsheet program, recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), and save it.';

export interface Cell {
  /** Trimmed, and never empty. */
  text: string;
  /** A workbook stored it as a number, so a point in it is a decimal point. */
  isStoredNumber?: boolean;
  /** Why it has no value. That matters only in a column which the game reads. */
  fault?: string;
  isFormula?: boolean;
  /** The column of the cell that it repeats, where cells are merged across. */
  mergedFrom?: number;
}

export interface GridRow {
  /** From 1, as a spreadsheet shows it. */
  number: number;
  /** By column, from 0, left to right. */
  cells: Map<number, Cell>;
  /** How many cells a line of text has, empty ones included. */
  width?: number;
}

/** The cells of one sheet that hold something. It is sparse, so that a stray cell far away costs nothing. */
export class Grid {
  /** What messages call it. */
  readonly name: string;
  /** `undefined` for a sheet of a workbook. */
  readonly delimiter?: string;
  /** By number, from the top down. */
  readonly rows = new Map<number, GridRow>();
  /** Rows by name have their names here. A sheet leaves that to be found out. */
  nameColumn?: number;
  /** Set where the rows came with their keys, so that row 1 is certainly the header. */
  placeOfKey?: (row: number, column: number | undefined) => string;
  private cellCount = 0;

  constructor(name: string, delimiter?: string) {
    this.name = name;
    this.delimiter = delimiter;
  }

  put(number: number, column: number, cell: Cell, width?: number): void {
    const text = cell.text.replace(/[\u200b\u2060\ufeff]/g, '').trim();
    if (text === '') return;
    const row = this.rows.get(number) ?? { number, cells: new Map(), width };
    this.rows.set(number, row);
    row.cells.set(column, { ...cell, text: text.normalize() });
    if (this.rows.size > MAX_TABLE_ROWS + SPARE_ROWS) throw this.refusal(`There are more than ${MAX_TABLE_ROWS} rows.`);
    if (++this.cellCount > MAX_CELLS) throw this.refusal(`There are more than ${MAX_CELLS} cells.`);
  }

  /** Such as `units.csv, row 3, column B`. */
  place(row?: number, column?: number): string {
    if (row !== undefined && this.placeOfKey !== undefined) return this.placeOfKey(row, column);
    const inRow = row === undefined ? this.name : `${this.name}, row ${row}`;
    return column === undefined ? inRow : `${inRow}, column ${columnLetters(column)}`;
  }

  refusal(message: string, row?: number, column?: number): InputError {
    return new InputError(`${this.place(row, column)}: ${message}`);
  }
}

/** A row without the repeats of its merged cells. */
export function unmerged(row: GridRow): GridRow {
  return { ...row, cells: new Map([...row.cells].filter(([, cell]) => cell.mergedFrom === undefined)) };
}

export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

export function columnOfLetters(letters: string): number {
  return [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}
