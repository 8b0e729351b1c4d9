import { unknownName } from '../../engine/nearest.ts';
import { MAX_CELLS } from '../limits.ts';
import { InputError } from '../problems.ts';
import { type Cell, columnOfLetters, Grid, RECALCULATE } from './grid.ts';
import { findHeader, type Headings } from './header.ts';
import { nameFinder } from './names.ts';
import { isShownText, type SheetEntry, Workbook } from './workbook.ts';

/** A cell as the file has it. */
interface Stored {
  type?: string;
  style: number;
  value?: string;
  /** Some programs store text both here and as the value. */
  inline?: string;
  formula?: string;
}

const DATE = 'This is a date or a time. A spreadsheet makes one of 1-2 or 1/2: change its format and type it again.';
/** What a spreadsheet shows: further digits are the noise of binary fractions. */
const SHOWN_DIGITS = 15;

/** The sheet that is asked for; or else the one named after the table, or the only one with the table's columns. */
export function readXlsx(bytes: Uint8Array, name: string, headings: Headings, sheet?: string): Grid {
  const { path } = headings;
  const book = new Workbook(bytes, name);
  const names = book.sheets.map((entry) => entry.name);
  const findSheet = nameFinder(names);
  const named = sheet === undefined ? (findSheet(path) ?? findSheet(path.replace(/.*\./, ''))) : findSheet(sheet);
  if (named !== undefined) return readSheet(book, book.sheets[names.indexOf(named)]);
  if (sheet !== undefined) throw new InputError(`${name}: ${unknownName('sheet', sheet, names)}`);

  const shown = book.sheets.filter((entry) => !entry.isHidden);
  if (shown.length <= 1) return readSheet(book, shown[0] ?? book.sheets[0]);
  const fitting = shown
    .map((entry) => ({ entry, grid: readSheet(book, entry) }))
    .filter(({ grid }) => (findHeader(grid, headings)?.matches ?? 0) > 0);
  if (fitting.length === 1) return fitting[0].grid;
  const choices = (fitting.length === 0 ? shown : fitting.map(({ entry }) => entry)).map((entry) => entry.name);
  const why = fitting.length === 0 ? 'No sheet has a header with' : 'Several sheets have';
  throw new InputError(
    `${name}: ${why} columns of ${path}. Name one of ${choices.join(', ')}, as in ${name}#${choices[0]}.`,
  );
}

function readSheet(book: Workbook, { name, part }: SheetEntry): Grid {
  const grid = new Grid(`${book.name}, sheet "${name}"`);
  const merged: string[] = [];
  let at = { row: 0, column: -1 };
  let stored: Stored = { style: 0 };
  book.visit(part, {
    open(tag, { r: address, t: type, s: style, ref }) {
      // A row or a cell with no address follows the one before it.
      if (tag === 'row') at = { row: Number(address) || at.row + 1, column: -1 };
      if (tag === 'mergeCell' && ref !== undefined) merged.push(ref);
      if (tag !== 'c') return;
      at = readAddress(address) ?? { row: at.row, column: at.column + 1 };
      stored = { type, style: Number(style ?? 0) };
    },
    close(tag, text, ancestors) {
      if (tag === 'f') stored.formula = text;
      if (tag === 'v') stored.value = text;
      if (isShownText(tag, ancestors)) stored.inline = (stored.inline ?? '') + text;
      if (tag === 'c')
        grid.put(at.row, at.column, { ...cellOf(stored, book), isFormula: stored.formula !== undefined });
    },
  });
  fillMerged(grid, merged);
  return grid;
}

function readAddress(address = ''): { row: number; column: number } | undefined {
  const [, letters, digits] = /^([A-Z]{1,3})(\d{1,7})$/.exec(address) ?? [];
  return letters === undefined ? undefined : { row: Number(digits), column: columnOfLetters(letters) };
}

function cellOf({ type, style, value, inline, formula }: Stored, book: Workbook): Cell {
  if (inline !== undefined) return { text: unescaped(inline) };
  // Some programs store 0 in place of a result that they did not compute.
  const hasNoResult = value === undefined || (value === '' && type !== 'str') || (value === '0' && book.isUncalculated);
  if (formula !== undefined && hasNoResult) {
    return { text: `=${formula}`, fault: `This formula has no stored value. ${RECALCULATE}` };
  }
  if (value === undefined || value === '') return { text: '' };
  if (type === 'e') return { text: value, fault: `This cell holds the error ${value}.` };
  if (type === 'b') return { text: String(value === '1' || value === 'true') };
  if (type === 'str' || type === 'inlineStr') return { text: unescaped(value) };
  if (type === 's') {
    const text = book.strings[Number(value)];
    if (text === undefined) throw book.unreadable();
    return { text: unescaped(text) };
  }
  if (type === 'd' || book.styles[style] === 'date') return { text: value, fault: DATE };
  if (!Number.isFinite(Number(value))) return { text: unescaped(value) };
  const shown = (number: number) => String(Number(number.toPrecision(SHOWN_DIGITS)));
  const text = book.styles[style] === 'percent' ? `${shown(Number(value) * 100)}%` : shown(Number(value));
  return { text, isStoredNumber: true };
}

/** A workbook spells a character that XML cannot hold as `_x000D_`. */
function unescaped(text: string): string {
  const plain = text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return plain.replace(/\r\n?/g, '\n');
}

/** Merged cells show one value for all their rows and columns, but store it only in the first. */
function fillMerged(grid: Grid, ranges: readonly string[]): void {
  const rows = [...grid.rows.values()];
  const lastRow = Math.max(0, ...grid.rows.keys());
  const lastColumn = rows.reduce((last, { cells }) => Math.max(last, ...cells.keys()), 0);
  let covered = 0;
  for (const range of ranges) {
    const [top, bottom] = range.split(':').map((address) => readAddress(address));
    const cell = top && grid.rows.get(top.row)?.cells.get(top.column);
    if (top === undefined || bottom === undefined || cell === undefined) continue;
    for (let row = top.row; row <= Math.min(bottom.row, lastRow); row++) {
      for (let column = top.column; column <= Math.min(bottom.column, lastColumn); column++) {
        if (++covered > MAX_CELLS) throw grid.refusal(`There are more than ${MAX_CELLS} merged cells.`);
        if (!grid.rows.has(row)) break;
        grid.put(row, column, column === top.column ? cell : { ...cell, mergedFrom: top.column });
      }
    }
  }
  for (const row of rows) row.cells = new Map([...row.cells].sort(([a], [b]) => a - b));
}
