import type { Dice } from '../engine/dice.ts';
import { certain, combined, type Distribution, mapped, mixed } from './distribution.ts';
import { type Operator, plainName } from './parse.ts';

/** One definition, read two ways. `Context` holds what its names stand for. None is NaN, and true is 1. */
export interface Formula<Context> {
  readonly hasDice: boolean;
  /** Its values stand for words, which can be compared and looked up, but not added. */
  readonly isText?: boolean;
  roll(context: Context, dice: Dice): number;
  distribution(context: Context): Distribution;
  /** The part of a sum that is not dice: the 3 of `d20 + 3`. Without it, a formula with dice has none. */
  modifier?(context: Context): number;
}

export const NONE = Number.NaN;

export const isTrue = (value: number): boolean => value > 0 || value < 0;

/** As a count of dice or of damage: rounded down, and at least 0. */
export const wholeCount = (value: number): number => (value >= 1 ? Math.floor(value) : 0);

/** Rounds away the error of binary fractions, so that 49 * (1 / 49) is 1. What is not finite is none. */
function tidy(value: number): number {
  if (Number.isInteger(value)) return value + 0;
  if (!Number.isFinite(value)) return NONE;
  const near = Math.round(value * 1e6) / 1e6;
  return Math.abs(value - near) < 1e-12 ? near + 0 : value;
}

export const OPERATORS: Record<Operator, (a: number, b: number) => number> = {
  '+': (a, b) => tidy(a + b),
  '-': (a, b) => tidy(a - b),
  '*': (a, b) => tidy(a * b),
  '/': (a, b) => tidy(a / b),
  '=': (a, b) => +(a === b),
  '<>': (a, b) => +(a < b || a > b),
  '<': (a, b) => +(a < b),
  '<=': (a, b) => +(a <= b),
  '>': (a, b) => +(a > b),
  '>=': (a, b) => +(a >= b),
};

/** The number that stands for a word: a 52-bit hash of its plain name. */
export function textValue(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (const letter of plainName(text)) {
    low = Math.imul(low ^ (letter.codePointAt(0) as number), 0x01000193);
    high = Math.imul(high ^ low ^ (high >>> 15), 0x85ebca6b);
  }
  return 2 ** 52 + (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** A value that needs no dice. */
export function known<C>(read: (context: C) => number, isText = false): Formula<C> {
  return { hasDice: false, isText, roll: read, distribution: (context) => certain(read(context)) };
}

export function constant(value: number, isText = false): Formula<unknown> {
  const distribution = certain(value);
  return { hasDice: false, isText, roll: () => value, distribution: () => distribution };
}

/** The value of a formula that has no dice. */
export function fixedValue<C>(formula: Formula<C>, context: C): number {
  return formula.roll(context, undefined as never);
}

export function modifierOf<C>(formula: Formula<C>, context: C): number {
  return formula.hasDice ? (formula.modifier?.(context) ?? 0) : fixedValue(formula, context);
}

export function changed<C>(a: Formula<C>, change: (value: number) => number): Formula<C> {
  if (!a.hasDice) return known((context) => change(fixedValue(a, context)));
  return {
    hasDice: true,
    roll: (context, dice) => change(a.roll(context, dice)),
    distribution: (context) => mapped(a.distribution(context), change),
  };
}

export function joined<C>(a: Formula<C>, b: Formula<C>, join: (a: number, b: number) => number): Formula<C> {
  if (!a.hasDice && !b.hasDice) return known((context) => join(fixedValue(a, context), fixedValue(b, context)));
  return {
    hasDice: true,
    roll: (context, dice) => join(a.roll(context, dice), b.roll(context, dice)),
    distribution: (context) => combined(a.distribution(context), b.distribution(context), join),
  };
}

/** A sum or difference, which remembers how much of it is not dice. */
export function summed<C>(a: Formula<C>, b: Formula<C>, join: (a: number, b: number) => number): Formula<C> {
  return { ...joined(a, b, join), modifier: (context) => join(modifierOf(a, context), modifierOf(b, context)) };
}

/** Only the branch that is taken is rolled. */
export function either<C>(test: Formula<C>, yes: Formula<C>, no: Formula<C>): Formula<C> {
  const branch = (value: number) => (isTrue(value) ? yes : no);
  return {
    hasDice: test.hasDice || yes.hasDice || no.hasDice,
    isText: yes.isText || no.isText,
    roll: (context, dice) => branch(test.roll(context, dice)).roll(context, dice),
    distribution: (context) =>
      mixed(
        mapped(test.distribution(context), (value) => +isTrue(value)),
        (value) => branch(value).distribution(context),
      ),
    modifier: (context) => (test.hasDice ? 0 : modifierOf(branch(fixedValue(test, context)), context)),
  };
}
