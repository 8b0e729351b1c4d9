import type { Dice } from '../engine/dice.ts';
import { unknownName } from '../engine/nearest.ts';
import type { ParamOptions, RollParam } from '../engine/params.ts';
import { compile } from './compile.ts';
import { type Distribution, meanOf } from './distribution.ts';
import { constant } from './formula.ts';
import { FormulaError, plainName } from './parse.ts';

export { FormulaError };

/** A formula that can be rolled, or summed exactly. */
export interface Roll {
  readonly text: string;
  readonly hasDice: boolean;
  roll(dice: Dice): number;
  readonly mean: number;
  /** The chance of each result, from the lowest. */
  readonly distribution: Distribution;
}

export interface FormulaOptions {
  /** Numbers that the formula may name: `{ strength: 3 }`. */
  names?: Readonly<Record<string, number | boolean>>;
  /** Dice with faces of their own: `{ red: [0, 1, 1, 2] }` allows `2 red`. */
  faces?: Readonly<Record<string, readonly number[]>>;
}

/** Reads a formula once: `formula('2d6 + 1').mean` is 8, and `.roll(play.dice)` rolls it. Throws a `FormulaError`. */
export function formula(text: string, { names = {}, faces = {} }: FormulaOptions = {}): Roll {
  const compiled = compile<unknown>(text, {
    faces: new Map(Object.entries(faces).map(([name, list]) => [plainName(name), list])),
    name(name) {
      const valid = Object.keys(names);
      const found = valid.find((candidate) => plainName(candidate) === plainName(name));
      if (found !== undefined) return constant(Number(names[found]));
      if (valid.length > 0) throw new FormulaError(unknownName('name', name, valid));
      throw new FormulaError(`"${name}" is not a number or dice, such as 3, d6 or 2d6+1.`);
    },
  });
  if (compiled.isText) throw new FormulaError(`${text} is text, where a number is needed.`);
  let distribution: Distribution | undefined;
  let mean: number | undefined;
  const summed = () => {
    distribution ??= new Map([...compiled.distribution(undefined)].sort(([a], [b]) => a - b));
    return distribution;
  };
  return {
    text,
    hasDice: compiled.hasDice,
    roll: (dice) => compiled.roll(undefined, dice),
    get mean() {
      mean ??= meanOf(summed());
      return mean;
    },
    get distribution() {
      return summed();
    },
  };
}

/** Declares a parameter or a column that holds dice, such as `2d6+1`, or a plain number. `none` is what a dash counts as. */
export function roll(value: string | number, options: ParamOptions & { none?: number | string } = {}): RollParam<Roll> {
  return { ...options, kind: 'roll', default: String(value), parse: formula };
}
