import type { Dice } from '../engine/dice.ts';
import { unknownName } from '../engine/nearest.ts';
import { certain, type Distribution, dieOf, keptOf, mixed, repeated } from './distribution.ts';
import {
  changed,
  constant,
  either,
  type Formula,
  fixedValue,
  isTrue,
  joined,
  NONE,
  OPERATORS,
  summed,
  textValue,
  wholeCount,
} from './formula.ts';
import { type DiceNode, FormulaError, LIMITS, type Node, parse, plainName } from './parse.ts';

/** What the names in a formula mean. */
export interface Scope<C> {
  /** Throws a `FormulaError` for a name that it does not know. */
  name(name: string): Formula<C>;
  /** The value of a bare word that is compared with text, as in `order = rush`, if it is no name. */
  word?(name: string, comparedWith: Node): Formula<C> | undefined;
  /** Further functions by plain name. They get their arguments unread. */
  functions?: ReadonlyMap<string, (args: Node[], compile: (node: Node) => Formula<C>) => Formula<C>>;
  /** Dice with faces of their own, by plain name. */
  faces?: ReadonlyMap<string, readonly number[]>;
}

export class TextError extends FormulaError {
  constructor(what: string) {
    super(`${what} is text, where a number is needed.`);
  }
}

interface Builtin {
  least: number;
  most: number;
  build<C>(args: Formula<C>[]): Formula<C>;
}

const ofOne = (change: (value: number) => number): Builtin => ({
  least: 1,
  most: 1,
  build: ([a]) => changed(a, change),
});
const ofMany = (join: (a: number, b: number) => number, start: number): Builtin => ({
  least: 1,
  most: Infinity,
  build: <C>(args: Formula<C>[]) => args.reduce<Formula<C>>((a, b) => joined(a, b, join), constant(start)),
});
/** As in a spreadsheet, a second argument gives the multiple or the digits to round to. */
const rounding = (round: (value: number) => number, unit: (second: number) => number): Builtin => ({
  least: 1,
  most: 2,
  build: ([a, b]) =>
    b === undefined
      ? changed(a, (value) => round(value) + 0)
      : joined(a, b, (value, second) => OPERATORS['*'](round(OPERATORS['/'](value, unit(second))), unit(second))),
});
const multiple = (size: number) => size;
const digits = (count: number) => 10 ** -count;
const bySize = (round: (value: number) => number) => (value: number) => Math.sign(value) * round(Math.abs(value));
const least = (a: number, b: number) => (Number.isNaN(a) || b < a ? b : a);
const most = (a: number, b: number) => (Number.isNaN(a) || b > a ? b : a);

/** Pairs of a test and its value. The first true test decides, and a last value alone serves if none is. */
const firstTrue = <C>([test, value, ...rest]: Formula<C>[]): Formula<C> =>
  value === undefined ? (test ?? constant(NONE)) : either(test, value, firstTrue(rest));

const BUILTINS = new Map<string, Builtin>([
  ['if', { least: 2, most: 3, build: ([test, yes, no]) => either(test, yes, no ?? constant(0)) }],
  ['ifs', { least: 2, most: Infinity, build: firstTrue }],
  ['mod', { least: 2, most: 2, build: ([a, b]) => joined(a, b, (x, y) => OPERATORS['-'](x, y * Math.floor(x / y))) }],
  ['min', ofMany(least, NONE)],
  ['max', ofMany(most, NONE)],
  ['sum', ofMany(OPERATORS['+'], 0)],
  ['and', ofMany((a, b) => +(isTrue(a) && isTrue(b)), 1)],
  ['or', ofMany((a, b) => +(isTrue(a) || isTrue(b)), 0)],
  ['not', ofOne((value) => +!isTrue(value))],
  ['abs', ofOne(Math.abs)],
  ['isblank', ofOne((value) => +Number.isNaN(value))],
  ['clamp', { least: 3, most: 3, build: ([a, low, high]) => joined(joined(a, low, Math.max), high, Math.min) }],
  ['floor', rounding(Math.floor, multiple)],
  ['int', rounding(Math.floor, multiple)],
  ['ceil', rounding(Math.ceil, multiple)],
  ['ceiling', rounding(Math.ceil, multiple)],
  ['round', rounding(bySize(Math.round), digits)],
  ['roundup', rounding(bySize(Math.ceil), digits)],
  ['rounddown', rounding(Math.trunc, digits)],
  ['trunc', rounding(Math.trunc, digits)],
]);

const WORDS = new Map([
  ['true', 1],
  ['false', 0],
  ['none', NONE],
]);

/** Throws a `FormulaError` for all that can be known to be wrong before it is rolled. */
export function compile<C>(text: string, scope: Scope<C>): Formula<C> {
  return build(parse(text, [...(scope.faces?.keys() ?? [])]), scope);
}

function build<C>(node: Node, scope: Scope<C>): Formula<C> {
  switch (node.kind) {
    case 'number':
      return constant(node.value);
    case 'text':
      return constant(textValue(node.text), true);
    case 'name': {
      const word = WORDS.get(node.name.toLowerCase());
      return word === undefined ? scope.name(node.name) : constant(word);
    }
    case 'dice':
      return buildDice(node, scope);
    case 'call':
      return buildCall(node.name, node.args, scope);
    case 'operator': {
      const { operator, left, right } = node;
      if (operator === '=' || operator === '<>') return joined(...compared(left, right, scope), OPERATORS[operator]);
      const join = operator === '+' || operator === '-' ? summed : joined;
      return join(buildNumber(left, scope), buildNumber(right, scope), OPERATORS[operator]);
    }
  }
}

function buildNumber<C>(node: Node, scope: Scope<C>): Formula<C> {
  const formula = build(node, scope);
  if (!formula.isText) return formula;
  const what = node.kind === 'name' ? node.name : node.kind === 'text' ? `"${node.text}"` : 'Part of the formula';
  throw new TextError(what);
}

function compared<C>(left: Node, right: Node, scope: Scope<C>): [Formula<C>, Formula<C>] {
  const side = (node: Node, other: Node) =>
    (node.kind === 'name' && !WORDS.has(node.name.toLowerCase()) && scope.word?.(node.name, other)) ||
    build(node, scope);
  if ([left, right].some((node) => node.kind === 'name' && node.name.toLowerCase() === 'none')) {
    throw new FormulaError('A comparison with none is always false. To ask whether a cell is empty, use isblank(…).');
  }
  return [side(left, right), side(right, left)];
}

function buildCall<C>(name: string, args: Node[], scope: Scope<C>): Formula<C> {
  const plain = plainName(name);
  const own = scope.functions?.get(plain);
  if (own !== undefined) return own(args, (node) => build(node, scope));
  const builtin = BUILTINS.get(plain);
  if (builtin === undefined) {
    throw new FormulaError(unknownName('function', name, [...BUILTINS.keys(), ...(scope.functions?.keys() ?? [])]));
  }
  const { least, most } = builtin;
  if (args.length < least || args.length > most) {
    const wanted = most === least ? least : most === Infinity ? `at least ${least}` : `${least} or ${most}`;
    throw new FormulaError(`${plain}() takes ${wanted} ${most === 1 ? 'value' : 'values'}, not ${args.length}.`);
  }
  const takesText = plain === 'if' || plain === 'isblank';
  return builtin.build(args.map((arg) => (takesText ? build : buildNumber)(arg, scope)));
}

function checkedCount(value: number): number {
  if (value > LIMITS.dice) throw new FormulaError(`At most ${LIMITS.dice} dice can be rolled at once, not ${value}.`);
  return wholeCount(value);
}

function checkedFaces(value: number, explodes: boolean): number {
  const fewest = explodes ? 2 : 1;
  if (Number.isInteger(value) && value >= fewest && value <= LIMITS.faces) return value;
  const die = explodes ? 'An exploding die' : 'A die';
  throw new FormulaError(`${die} has from ${fewest} to ${LIMITS.faces} faces, not ${value}.`);
}

function buildDice<C>(node: DiceNode, scope: Scope<C>): Formula<C> {
  const { keep, explodes } = node;
  const own = typeof node.faces === 'string' ? scope.faces?.get(node.faces) : undefined;
  const count = buildNumber(node.count, scope);
  const sides = typeof node.faces === 'string' ? constant(own?.length ?? 0) : buildNumber(node.faces, scope);
  if (node.count.kind === 'number' && checkedCount(node.count.value) !== node.count.value) {
    throw new FormulaError(`The number of dice must be whole, not ${node.count.value}.`);
  }
  if (typeof node.faces !== 'string' && node.faces.kind === 'number') checkedFaces(node.faces.value, explodes);
  if (explodes && own !== undefined && new Set(own).size < 2) {
    throw new FormulaError('A die whose faces are all alike cannot explode: it would never stop.');
  }
  const highest = own && Math.max(...own);

  const rollOne = (faces: number, dice: Dice): number => {
    // The limit is for loaded dice: fair ones never reach it.
    for (let total = 0, rolls = 0; ; rolls++) {
      const face = own === undefined ? dice.roll(faces) : own[dice.roll(faces) - 1];
      total += face;
      if (!explodes || face !== (highest ?? faces) || rolls > LIMITS.dice) return total;
    }
  };
  const sums = new Map<number, Distribution>();
  const sumOf = (dice: number, faces: number): Distribution => {
    const key = dice * (LIMITS.faces + 1) + faces;
    let sum = sums.get(key);
    if (sum === undefined) {
      const die = dieOf(own ?? Array.from({ length: faces }, (_, face) => face + 1), explodes);
      sum = keep === undefined ? repeated(die, dice) : keptOf(die, dice, keep.count, keep.highest);
      sums.set(key, sum);
    }
    return sum;
  };

  return {
    hasDice: true,
    roll(context, dice) {
      const wanted = count.roll(context, dice);
      const size = sides.roll(context, dice);
      if (Number.isNaN(wanted + size)) return NONE;
      const faces = checkedFaces(size, explodes);
      const number = checkedCount(wanted);
      if (keep === undefined) {
        let total = 0;
        for (let die = 0; die < number; die++) total += rollOne(faces, dice);
        return total;
      }
      return Array.from({ length: number }, () => rollOne(faces, dice))
        .sort((a, b) => (keep.highest ? b - a : a - b))
        .slice(0, keep.count)
        .reduce((sum, face) => sum + face, 0);
    },
    distribution(context) {
      const of = (wanted: number, size: number) =>
        Number.isNaN(wanted + size) ? certain(NONE) : sumOf(checkedCount(wanted), checkedFaces(size, explodes));
      if (!count.hasDice && !sides.hasDice) return of(fixedValue(count, context), fixedValue(sides, context));
      return mixed(count.distribution(context), (wanted) =>
        mixed(sides.distribution(context), (size) => of(wanted, size)),
      );
    },
  };
}
