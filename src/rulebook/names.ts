import { compile, type Scope, TextError } from '../dice/compile.ts';
import { certain, combined } from '../dice/distribution.ts';
import { constant, fixedValue, known, modifierOf, NONE, textValue } from '../dice/formula.ts';
import { FormulaError, type Node, plainName } from '../dice/parse.ts';
import { unknownName } from '../engine/nearest.ts';
import type { Scalar } from '../engine/params.ts';
import type { Chart } from './charts.ts';
import { type Context, type Held, rowOfSquad, type Stat } from './context.ts';
import type { Faults, Path } from './faults.ts';
import type { Situation, Squad } from './model.ts';
import type { Amount } from './plan.ts';
import type { Column, Faces, Table } from './tables.ts';
import { type Group, isNone, spelt } from './values.ts';

type Role = 'attacker' | 'target' | 'unit';
/** What the result of an attack can depend on, besides who attacks whom. */
export type Read = keyof Situation | 'woundsLeft';

/** Where a formula stands, which decides the names that it may use. */
export interface Standpoint {
  /** Whom each role's name stands for. */
  roles: Partial<Record<Role, Role>>;
  hasWeapon?: boolean;
  /** Cells are read as the sheet has them, since the formula may itself be changing them. */
  isOnSheet?: boolean;
  /** The steps so far, and the set in which to note those that are looked back on. */
  steps?: { earlier: readonly string[]; all: readonly string[]; recalled: Set<string> };
  x?: Amount;
  /** Filled with what the formula reads. */
  reads?: Set<Read>;
}

export interface Vocabulary {
  units: Table;
  weapons: Table;
  numbers: Group;
  faces: Faces;
  charts: ReadonlyMap<string, Chart>;
  orders: readonly string[];
  /** Those that some row has, or some rule defines. */
  keywords: readonly string[];
}

const SITUATION: Record<keyof Situation, (context: Context) => number> = {
  distance: ({ distance }) => distance,
  cover: ({ situation }) => +situation.cover,
  moved: ({ situation }) => +situation.moved,
  charged: ({ situation }) => +situation.charged,
  melee: ({ situation }) => +situation.melee,
  round: ({ situation }) => situation.round,
  order: ({ situation }) => textValue(situation.order),
};
const SITUATION_NAMES = Object.keys(SITUATION) as (keyof Situation)[];

const SQUAD: Record<string, (squad: Squad) => number> = {
  models: (squad) => squad.models,
  startModels: (squad) => squad.profile.models,
  woundsLeft: (squad) => squad.woundsLeft,
  lost: (squad) => squad.lost ?? 0,
  name: (squad) => textValue(squad.profile.base),
};

/** Compiles the formulas of one rulebook. */
export class Names {
  /** The plain texts that some formula compares a cell with. */
  readonly words = new Set<string>();
  private readonly known: Vocabulary;
  private readonly faults: Faults;
  private readonly opened: string[] = [];
  /** Why the column of text that was last named is no number. */
  private whyText = '';

  constructor(vocabulary: Vocabulary, faults: Faults) {
    this.known = vocabulary;
    this.faults = faults;
  }

  /** `undefined` if it is none, or at fault. `isFixed` refuses dice. */
  formula(path: Path, value: Scalar | undefined, from: Standpoint, isFixed = false): Amount | undefined {
    if (isNone(value)) return undefined;
    return this.faults.guard(path, () => {
      const formula = this.numeric(path, value as Scalar, from);
      if (isFixed && formula.hasDice) throw new FormulaError(`This cannot roll dice, but "${value}" does.`);
      return formula;
    });
  }

  /** A number called `cover` would hide whether there is any. */
  checkNumbers(): void {
    for (const name of Object.keys(this.known.numbers)) {
      if (spelt(name, [...SITUATION_NAMES, 'x', 'true', 'false', 'none']) === undefined) continue;
      this.faults.add(['numbers', name], `"${name}" already has a meaning in formulas. Try "${name}Bonus".`);
    }
  }

  isNumber(name: string): boolean {
    return spelt(name, Object.keys(this.known.numbers)) !== undefined;
  }

  private numeric(path: Path, value: Scalar, from: Standpoint): Amount {
    this.whyText = '';
    try {
      const formula = this.compile(path, value, from);
      if (formula.isText) throw new TextError(String(value));
      return formula;
    } catch (error) {
      throw error instanceof TextError ? new FormulaError(error.message + this.whyText) : error;
    }
  }

  private compile(path: Path, value: Scalar, from: Standpoint): Amount {
    if (typeof value !== 'string') return constant(Number(value));
    for (const [, , text] of value.matchAll(/(["'])(.*?)\1/g)) this.words.add(plainName(text));
    const functions: Scope<Context>['functions'] = new Map([
      ['has', (args: Node[]) => this.has(path, args, from)],
      ['lookup', (args: Node[], build: (node: Node) => Amount) => this.lookup(args, build)],
    ]);
    return compile(value, {
      faces: this.known.faces,
      functions,
      name: (name) => this.name(path, name, from),
      word: (word, other) => this.word(path, word, other, from),
    });
  }

  private name(path: Path, written: string, from: Standpoint): Amount {
    const [first, ...rest] = written.split('.');
    const [owner, member] = [plainName(first), rest.join('.')];
    const found = member === '' ? this.bare(path, written, from) : this.member(path, owner, member, from);
    if (found !== undefined) return found;
    const roles = Object.keys(from.roles);
    if (['attacker', 'target', 'unit', 'weapon'].includes(owner) && member !== '') {
      const instead = roles.map((role) => `${role}.${member}`).join(' or ');
      throw new FormulaError(`There is no ${owner} here.${roles.length > 0 ? ` Write ${instead}.` : ''}`);
    }
    const columns = (table: Table, prefix: string) => table.columns.map(({ name }) => `${prefix}.${name}`);
    const dotted = [
      ...roles.flatMap((role) => columns(this.known.units, role)),
      ...(from.hasWeapon ? columns(this.known.weapons, 'weapon') : []),
    ];
    const meant = dotted.filter((name) => plainName(name.split('.')[1]) === plainName(written));
    if (meant.length > 0) throw new FormulaError(`Say whose ${written} it is: ${meant.join(' or ')}.`);
    if (owner === 'x') throw new FormulaError('X needs a keyword with an X in its name, such as "Blast X".');
    const all = [...SITUATION_NAMES, ...Object.keys(this.known.numbers), ...dotted];
    throw new FormulaError(unknownName('name', written, all));
  }

  private bare(path: Path, written: string, from: Standpoint): Amount | undefined {
    if (from.x !== undefined && plainName(written) === 'x') return from.x;
    const number = spelt(written, Object.keys(this.known.numbers));
    if (number !== undefined) return this.number(path, number, from);
    const part = spelt(written, SITUATION_NAMES);
    if (part === undefined) return undefined;
    from.reads?.add(part);
    return known(SITUATION[part], part === 'order');
  }

  /** One of the `numbers` may be a formula, which is read where it is used. */
  private number(path: Path, name: string, from: Standpoint): Amount {
    const value = this.known.numbers[name] as Scalar;
    if (isNone(value)) return constant(NONE);
    if (typeof value !== 'string') return constant(Number(value));
    // Numbers that named each other could make a formula of any size.
    if (this.opened.length > 0) {
      throw new FormulaError(`numbers.${this.opened[0]} names numbers.${name}, which must then be a plain number.`);
    }
    this.opened.push(name);
    try {
      return this.compile(path, value, from);
    } finally {
      this.opened.pop();
    }
  }

  private member(path: Path, owner: string, member: string, from: Standpoint): Amount | undefined {
    if (owner === 'numbers') return this.bare(path, member, from);
    if (owner === 'weapon' && from.hasWeapon) return this.ofWeapon(member, from);
    if (Object.hasOwn(from.roles, owner)) return this.ofSquad(from.roles[owner as Role] as Role, member, from);
    const step = spelt(owner, from.steps?.all ?? []);
    if (step === undefined || from.steps === undefined) return undefined;
    const part = spelt(member, ['total', 'margin']);
    if (part === undefined) throw new FormulaError(unknownName(`result of ${step}:`, member, ['total', 'margin']));
    if (!from.steps.earlier.includes(step))
      throw new FormulaError(`${step}.${part} is not known until ${step} is rolled.`);
    from.steps.recalled.add(`${step}.${part}`);
    const place = 2 * from.steps.all.indexOf(step) + +(part === 'margin');
    return known(({ memory }) => memory[place] ?? NONE);
  }

  private ofWeapon(member: string, { isOnSheet }: Standpoint): Amount {
    const { weapons } = this.known;
    if (plainName(member) === 'name') return known(({ weapon }) => (weapon ? textValue(weapon.name) : NONE), true);
    const column = this.column(weapons, member, ['name']);
    const { index } = column;
    const stat = (context: Context) => (isOnSheet ? context.weapon?.cells : context.weaponStats)?.[index] ?? NONE;
    return cellFormula(column, isOnSheet, stat, (context) => context);
  }

  private ofSquad(role: Role, member: string, { isOnSheet, reads }: Standpoint): Amount {
    const state = spelt(member, Object.keys(SQUAD));
    if (state !== undefined) {
      if (state === 'woundsLeft') reads?.add(state);
      const read = SQUAD[state];
      return known((context) => (context[role] === undefined ? NONE : read(context[role])), state === 'name');
    }
    const column = this.column(this.known.units, member, Object.keys(SQUAD));
    const { index } = column;
    const stat = (context: Context) => {
      const squad = context[role];
      return squad === undefined ? NONE : (isOnSheet ? rowOfSquad(squad).cells : rowOfSquad(squad).stats)[index];
    };
    return cellFormula(column, isOnSheet, stat, (context) => ({ ...context, unit: context[role] }));
  }

  private column(table: Table, written: string, others: readonly string[]): Column {
    const column = table.column(written);
    const names = [...table.columns.map(({ name }) => name), ...others];
    if (column === undefined) {
      // A name ends at a sign, so the heading BS/WS is read only as far as BS.
      const longer = names.filter((name) => plainName(name).startsWith(plainName(written)));
      const what = `column of ${table.name}:`;
      throw new FormulaError(
        longer.length === 1
          ? `Unknown ${what} "${written}". Did you mean "${longer[0]}"?`
          : unknownName(what, written, names),
      );
    }
    column.isRead = true;
    if (column.isText) {
      const [[row, text]] = column.texts;
      const mend = column.hasPairs
        ? ` Its two values are the columns ${column.name}1 and ${column.name}2. Write a fraction as 0.75.`
        : '';
      this.whyText = ` ${row} has "${text}" in this column of ${table.name}.${mend}`;
    }
    return column;
  }

  private word(path: Path, word: string, other: Node, from: Standpoint): Amount | undefined {
    if (other.kind !== 'name' || word.includes('.')) return undefined;
    const [owner, member = ''] = other.name.split('.').map(plainName);
    const table = owner === 'weapon' ? this.known.weapons : this.known.units;
    const inColumn = member === '' ? [] : [...(table.column(member)?.texts.values() ?? [])];
    const texts = owner === 'order' ? this.known.orders : member === 'name' ? table.rowNames : inColumn;
    if (texts.length === 0) return undefined;
    if (spelt(word, texts) === undefined) {
      if (this.bare(path, word, from) !== undefined) return undefined;
      if (owner === 'order') throw new FormulaError(unknownName('order', word, texts));
      this.faults.unused(path, member, word, texts);
    }
    this.words.add(plainName(word));
    return constant(textValue(word), true);
  }

  private has(path: Path, [whose, what, ...more]: Node[], from: Standpoint): Amount {
    const owners = [...Object.keys(from.roles), ...(from.hasWeapon ? ['weapon'] : [])];
    const owner = whose?.kind === 'name' ? spelt(whose.name, owners) : undefined;
    const keyword = what && keywordOf(what);
    if (owner === undefined || keyword === undefined || more.length > 0) {
      throw new FormulaError(`has() takes ${owners.join(' or ') || 'a unit'}, and a keyword: has(target, Vehicle).`);
    }
    const isX = from.x !== undefined && plainName(keyword) === 'x';
    if (!isX && spelt(keyword, this.known.keywords) === undefined) {
      this.faults.unused(path, 'keyword', keyword, this.known.keywords);
    }
    this.words.add(plainName(keyword));
    const role = from.roles[owner as Role];
    const key = plainName(keyword);
    return known((context) => {
      const squad = role && context[role];
      const held: readonly Held[] = (role === undefined ? context.weapon : squad && rowOfSquad(squad))?.held ?? [];
      if (!isX) return +held.some((one) => one.key === key);
      return +held.some((one) => textValue(one.key) === fixedValue(from.x as Amount, context));
    });
  }

  private lookup([name, ...keys]: Node[], build: (node: Node) => Amount): Amount {
    const written = name?.kind === 'name' ? name.name.replace(/^charts\./i, '') : name?.kind === 'text' && name.text;
    if (!written || keys.length < 1 || keys.length > 2) {
      throw new FormulaError(
        'lookup() takes a chart, a row and a column: lookup(wound, weapon.strength, target.toughness).',
      );
    }
    const names = [...this.known.charts.keys()];
    const chart = this.known.charts.get(spelt(written, names) ?? '');
    if (chart === undefined) throw new FormulaError(unknownName('chart', written, names));
    const [row, column] = keys.map(build);
    const at = (a: number, b?: number) => chart.at(a, b);
    return {
      hasDice: row.hasDice || column?.hasDice === true,
      roll: (context, dice) => at(row.roll(context, dice), column?.roll(context, dice)),
      distribution: (context) =>
        combined(row.distribution(context), column?.distribution(context) ?? certain(0), (a, b) => at(a, column && b)),
    };
  }
}

/** `Anti-Air` is parsed as a subtraction. */
function keywordOf(node: Node): string | undefined {
  if (node.kind === 'name' || node.kind === 'text') return node.kind === 'name' ? node.name : node.text;
  const parts =
    node.kind === 'operator' && node.operator === '-' ? [node.left, node.right].map(keywordOf) : [undefined];
  return parts.includes(undefined) ? undefined : parts.join('-');
}

/** `own` gives the context in which the cell's own formula is worked out. */
function cellFormula(
  column: Column,
  isOnSheet: boolean | undefined,
  statOf: (context: Context) => Stat,
  own: (context: Context) => Context,
): Amount {
  return {
    hasDice: column.hasDice || (!isOnSheet && column.mayGainDice),
    isText: column.isText,
    roll(context, dice) {
      const stat = statOf(context);
      return typeof stat === 'number' ? stat : stat.roll(own(context), dice);
    },
    distribution(context) {
      const stat = statOf(context);
      return typeof stat === 'number' ? certain(stat) : stat.distribution(own(context));
    },
    modifier(context) {
      const stat = statOf(context);
      return typeof stat === 'number' ? stat : modifierOf(stat, own(context));
    },
  };
}
