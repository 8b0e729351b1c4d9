import { MAX_TABLE_ROWS } from '../../engine/resolve-params.ts';
import { MAX_CELLS } from '../limits.ts';
import { InputError } from '../problems.ts';

/** Room for a title, notes and a header beside the rows of a table. */
const SPARE_ROWS = 100;

export interface Cell {
  /** Trimmed, and never empty. */
  text: string;
  /** A workbook stored it as a number, so a point in it is a decimal point. */
  isStoredNumber?: boolean;
  /** Why it has no value. That matters only in a column which the game reads. */
  fault?: string;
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
    const inRow = row === undefined ? this.name : `${this.name}, row ${row}`;
    return column === undefined ? inRow : `${inRow}, column ${columnLetters(column)}`;
  }

  refusal(message: string, row?: number, column?: number): InputError {
    return new InputError(`${this.place(row, column)}: ${message}`);
  }
}

export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

export function columnOfLetters(letters: string): number {
  return [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}
