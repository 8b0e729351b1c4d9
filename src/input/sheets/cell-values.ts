import { checkScalar, isNumberParam } from '../../engine/param-values.ts';
import { type Checked, type ChoiceParam, NONE, number, type Scalar, type ScalarParam } from '../../engine/params.ts';
import { isNone, readBool, withoutMarks } from '../numbers.ts';
import { isNumeric, type Notation, readCellNumber } from './cell-numbers.ts';
import type { Cell } from './grid.ts';
import { nameFinder, unguarded } from './names.ts';

// A spreadsheet saves TRUE and FALSE in its own language.
const TRUE = /^(1([.,]0+)?|[ytx✓✔☑]|wahr|vrai|verdadero|verdadeiro|vero|waar|sant|prawda|ja|oui|s[iíì])$/i;
const FALSE = /^(0([.,]0+)?|[nf☐]|falsch|faux|falso|onwaar|falskt|fałsz|nein|nee|non)$/i;
const DICE = /^(?=.*(?<![a-z])d[\d%])[\d\s+\-*/()!%dkhl]{2,100}$/i;
export const ANY_NUMBER = number(0);

/** What a cell is read as. */
export interface CellWanted {
  column: ScalarParam;
  /** What a message calls the cell. */
  path: string;
  /** The game's own value for it. */
  usual: Scalar;
  /** What a dash counts as, if that is settled. */
  none?: Scalar;
  /** The line that would settle it. */
  noneLine?: string;
  notation: Notation;
}

/** Cells of one column that have the same `cause` get one message between them. */
export type ReadCell = Checked & { cause?: string; warning?: string };

export const isDice = (text: string) => DICE.test(withoutMarks(text).bare);

/** A dash, or a mark or a letter or two such as * or X, stands for a rule. A longer word may be a slip. */
export const isMark = (text: string) => isNone(text) || (/^\D{1,2}$/.test(text) && !isNumeric(text) && !isDice(text));

export function readCell(cell: Cell, wanted: CellWanted): ReadCell {
  const { column, path, usual, notation } = wanted;
  const text = unguarded(cell.text);
  if (cell.fault !== undefined)
    return { problem: `${path} cannot be read. ${cell.fault}`, cause: cell.fault.slice(0, 20) };
  if (column.read !== undefined || column.kind === 'roll' || isNumberParam(column)) return readAmount(cell, wanted);
  switch (column.kind) {
    case 'bool':
      return checkScalar(column, path, TRUE.test(text) || (FALSE.test(text) || isDash(text) ? false : readBool(text)));
    case 'choice':
      return { ...checkScalar(column, path, choiceOf(cell, column, notation) ?? text), cause: text.toLowerCase() };
    case 'rowOf':
    case 'list':
      return { value: isDash(text) ? '' : text };
    case 'text': {
      // Cells are trimmed, which must not count as a change to the game's own text.
      const isUsual = [cell.text, text.trim()].includes(String(usual).trim().normalize());
      return { value: isUsual ? usual : text };
    }
  }
}

/** A word such as `None` or `Melee` may be the name of a weapon or a keyword. */
const isDash = (text: string) => isNone(text) && !/^\p{L}+$/u.test(text);

/** A number or a roll, or whatever else the column's own check allows. */
function readAmount(cell: Cell, { column, path, none, noneLine, notation }: CellWanted): ReadCell {
  const text = unguarded(cell.text);
  const check = (value: unknown) => checkScalar(column, path, value);
  const { bare, hasFootnote } = withoutMarks(text);
  const noted = (read: Checked): ReadCell => {
    if (read.problem !== undefined)
      return { ...read, cause: read.problem.includes('could mean') ? 'notation' : 'range' };
    const warning = `${path} is "${text}", and is read as ${read.value}. Whatever its footnote says is left out.`;
    return hasFootnote ? { ...read, cause: 'footnote', warning } : read;
  };

  if (isNumeric(text)) {
    const isPlain = isNumberParam(column) && column.read === undefined;
    const read = readCellNumber({ ...cell, text }, isPlain ? column : ANY_NUMBER, path, notation);
    return noted(isPlain || read.problem !== undefined ? read : check(read.value));
  }
  if (isNone(text) && none !== undefined) return { ...check(none), cause: 'none' };
  if (column.read !== undefined) return check(isNone(text) ? NONE : isDice(text) ? bare : text);
  if (/^=./.test(cell.text) && text === cell.text && column.kind !== 'roll') {
    return {
      problem: `${path} is the formula ${text}, with no stored value. Save its result instead.`,
      cause: 'formula',
    };
  }
  if (isDice(text)) {
    if (column.kind === 'roll') return noted(check(bare));
    const mend = "Write a number, or declare the column in the game's file as roll('d6').";
    return { problem: `${path} is the roll ${text}, but this column takes plain numbers. ${mend}`, cause: 'dice' };
  }
  if (!isMark(text)) return check(text);
  if (none === undefined) {
    const mend =
      noneLine === undefined ? 'Write a number in its place.' : `Say what number that counts as, as in: ${noneLine}`;
    return { problem: `${path} is "${text}". ${mend}`, cause: 'none' };
  }
  const warning = `${path} is "${text}", which is no number. It is read as a dash would be: ${none}.`;
  return { ...check(none), cause: 'mark', warning };
}

function choiceOf(cell: Cell, { choices }: ChoiceParam, notation: Notation): Scalar | undefined {
  const named = nameFinder(choices.map(String))(cell.text);
  if (named !== undefined) return named;
  const read = readCellNumber(cell, ANY_NUMBER, '', notation);
  return read.problem === undefined ? read.value : undefined;
}
