import { type Checked, checkScalar } from '../../engine/param-values.ts';
import type { ChoiceParam, Scalar, ScalarParam } from '../../engine/params.ts';
import { readBool } from '../numbers.ts';
import { type Notation, readCellNumber } from './cell-numbers.ts';
import type { Cell } from './grid.ts';
import { nameFinder, unguarded } from './names.ts';

// A spreadsheet saves TRUE and FALSE in its own language.
const TRUE = /^(1([.,]0+)?|[ytx✓✔☑]|wahr|vrai|verdadero|verdadeiro|vero|waar|sant|prawda|ja|oui|s[iíì])$/i;
const FALSE = /^(0([.,]0+)?|[nf☐]|falsch|faux|falso|onwaar|falskt|fałsz|nein|nee|non)$/i;

/** `path` is what a message calls the cell, and `usual` is the game's own value for it. */
export function readCell(cell: Cell, column: ScalarParam, path: string, usual: Scalar, notation: Notation): Checked {
  const { text, fault } = cell;
  if (fault !== undefined) return { problem: `${path} cannot be read. ${fault}` };
  switch (column.kind) {
    case 'int':
    case 'number':
      if (/^=./.test(text) && unguarded(text) === text) {
        return { problem: `${path} is the formula ${text}, with no stored value. Save its result instead.` };
      }
      return readCellNumber({ ...cell, text: unguarded(text) }, column, path, notation);
    case 'bool':
      return checkScalar(column, path, TRUE.test(text) || (FALSE.test(text) ? false : readBool(text)));
    case 'choice':
      return checkScalar(column, path, choiceOf(cell, column, notation) ?? text);
    case 'rowOf':
      return { value: unguarded(text) };
    case 'text': {
      // Cells are trimmed, which must not count as a change to the game's own text.
      const isUsual = [text, unguarded(text).trim()].includes(String(usual).trim().normalize());
      return { value: isUsual ? usual : unguarded(text) };
    }
  }
}

function choiceOf(cell: Cell, { choices }: ChoiceParam, notation: Notation): Scalar | undefined {
  const named = nameFinder(choices.map(String))(cell.text);
  if (named !== undefined) return named;
  const number = readCellNumber(cell, { kind: 'number', default: 0 }, '', notation);
  return number.problem === undefined ? number.value : undefined;
}
