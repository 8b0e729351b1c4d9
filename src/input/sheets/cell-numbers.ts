import { checkScalar } from '../../engine/param-values.ts';
import type { Checked, NumberParam } from '../../engine/params.ts';
import { readFraction, readNumber, withoutMarks } from '../numbers.ts';
import type { Cell } from './grid.ts';

type DecimalMark = '.' | ',';

/** What is known of how a sheet writes its numbers. */
export interface Notation {
  /** The mark that its other numbers prove, if they agree. */
  proven?: DecimalMark;
  isCommaSeparated: boolean;
}

/** The digits of a whole part in groups: of three, or as in India. */
const GROUPED = /^[1-9]\d{0,2}(?:([\s'’.,])\d{3}(?:\1\d{3})*|(?:,\d{2})+,\d{3})$/;
const PARTS = /^([+\-−–]?)([\d\s'’.,]*\d[.,]?)(e[+-]?\d+|\s?%)?$/i;

/** East Asian keyboards type `１２`. Normalising all the text would also turn `2²` into 22. */
const narrowed = (text: string) => text.replace(/[％＋-９]/g, (wide) => wide.normalize('NFKC'));

/** The number in plain spelling, if it can be read with this decimal mark. */
function respell(text: string, mark: DecimalMark): string | undefined {
  const [, sign, digits, ending = ''] = (text.length < 100 && PARTS.exec(narrowed(text))) || [];
  if (digits === undefined) return undefined;
  const [whole, fraction = '', ...more] = digits.split(mark);
  if (more.length > 0 || !/^\d*$/.test(fraction) || !(/^\d*$/.test(whole) || GROUPED.test(whole))) return undefined;
  // With four decimals or more, readNumber cannot take the point for a thousands separator.
  return `${sign === '' || sign === '+' ? '' : '-'}${whole.replace(/\D/g, '')}.${fraction}0000${ending}`;
}

/** `0,5` or `1,234.5` can be read in only one way, and so shows how to read `1,200` in the same sheet. */
export function notationOf(numberCells: readonly Cell[], delimiter: string | undefined): Notation {
  const marks = new Set<DecimalMark>();
  for (const { text: marked, isStoredNumber } of numberCells) {
    const text = withoutMarks(marked).bare;
    const takesPoint = respell(text, '.') !== undefined;
    const takesComma = respell(text, ',') !== undefined;
    if (!isStoredNumber && takesPoint !== takesComma) marks.add(takesPoint ? '.' : ',');
  }
  return { proven: marks.size === 1 ? [...marks][0] : undefined, isCommaSeparated: delimiter === ',' };
}

/** Whether it is a number in any notation, whatever its size. */
export function isNumeric(text: string): boolean {
  const { bare } = withoutMarks(text);
  const plain = readNumber(bare, { kind: 'number' });
  return typeof plain === 'number' || (respell(bare, '.') ?? respell(bare, ',') ?? readFraction(bare)) !== undefined;
}

/** `path` is what a message calls the cell. */
export function readCellNumber(cell: Cell, column: NumberParam, path: string, notation: Notation): Checked {
  const { bare } = withoutMarks(cell.text);
  const readWith = (mark: DecimalMark) => {
    const value = readNumber(respell(bare, mark), column);
    return typeof value === 'number' ? value : undefined;
  };
  const check = (value: unknown) => checkScalar(column, path, value);
  const point = readWith('.');
  const comma = cell.isStoredNumber ? undefined : readWith(',');
  if (point === undefined || comma === undefined || point === comma) {
    const value = point ?? comma ?? readFraction(bare) ?? readNumber(bare, column);
    return check(typeof value === 'number' ? value : cell.text);
  }

  if (notation.proven !== undefined) return check(notation.proven === '.' ? point : comma);
  const fitting = [point, comma].filter((value) => check(value).problem === undefined);
  // Between commas a point is a decimal point, but 1.000 for a whole number is as likely a thousand.
  const isPlainDecimal = notation.isCommaSeparated && bare.includes('.');
  if (isPlainDecimal && (column.kind === 'number' || fitting.length < 2)) return check(point);
  if (fitting.length === 0) return check(cell.text);
  if (fitting.length === 1) return check(fitting[0]);
  const [small, large] = fitting.sort((a, b) => Math.abs(a) - Math.abs(b));
  const longer = cell.text.replace(/\d(?=\D*$)/, '$&0');
  return { problem: `${path} is "${cell.text}", which could mean ${small} or ${large}. Write ${longer} or ${large}.` };
}
