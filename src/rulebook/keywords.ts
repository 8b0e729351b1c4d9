import { distance } from 'fastest-levenshtein';
import { meanOf } from '../dice/distribution.ts';
import { constant, either, fixedValue, NONE, OPERATORS, textValue } from '../dice/formula.ts';
import { plainName } from '../dice/parse.ts';
import { nearestName, unknownName } from '../engine/nearest.ts';
import { readList, splitList } from '../engine/param-lists.ts';
import type { Scalar } from '../engine/params.ts';
import { AT_REST, contextOf, type Held, type Stat } from './context.ts';
import type { Faults, Path } from './faults.ts';
import type { Names, Read, Standpoint } from './names.ts';
import { type Amount, added, type Change } from './plan.ts';
import { IN_ATTACK, type Procedure } from './procedure.ts';
import { amountOf, type Column, type Faces, readStat, type Table } from './tables.ts';
import { type Group, groupOf, isNone, leavesOf, spelt } from './values.ts';

/** A keyword's change to a cell of the unit that has it, or of the weapon in use. */
export interface StatChange {
  adds: boolean;
  column: Column;
  value: Stat;
  when?: Amount;
}

/** One rule of a keyword, with its X filled in. */
export interface Rule {
  /** The keyword's name, without its X. */
  readonly name: string;
  readonly id: number;
  readonly of: 'weapon' | 'attacker' | 'target' | undefined;
  when: Amount | undefined;
  /** For each procedure. */
  changes: Change[][];
  readonly ofUnit: StatChange[];
  readonly ofWeapon: StatChange[];
}

interface Definition {
  written: string;
  name: string;
  key: string;
  takesX: boolean;
  rules: [Path, Group][];
  /** Its rules for each argument that some row gives it. */
  byArgument: Map<string, Rule[]>;
}

const WITH_X = /^(.+?)(?::? +X| ?\( ?X[+"”]? ?\))[+"”]?$/i;

/** The keywords of one rulebook: who has each, and what it changes. */
export class Keywords {
  /** Each that some row has, as first written, with the place of that cell. */
  readonly inTables = new Map<string, { name: string; path: Path }>();
  private readonly definitions: Definition[];
  private readonly sizes = new Map<string, number>();
  private readonly pending: { rule: Rule; path: Path; values: Group; from: Standpoint }[] = [];
  private readonly faces: Faces;
  private readonly faults: Faults;

  constructor(values: Group, faces: Faces, faults: Faults) {
    this.faces = faces;
    this.faults = faults;
    this.definitions = Object.entries(values).map(([written, value]) => {
      const name = WITH_X.exec(written)?.[1] ?? written;
      const path = ['keywords', written];
      const group = groupOf(value);
      const rules: [Path, Group][] = Object.hasOwn(group, 'of')
        ? [[path, group]]
        : Object.entries(group).map(([place, rule]) => [[...path, place], groupOf(rule)]);
      return { written, name, key: plainName(name), takesX: name !== written, rules, byArgument: new Map() };
    });
    for (const definition of this.definitions) {
      const first = this.definitions.find(({ key }) => key === definition.key);
      if (first !== definition)
        faults.add(['keywords', definition.written], `This is also defined as "${first?.written}".`);
    }
  }

  get names(): string[] {
    return [...this.definitions, ...this.inTables.values()].map(({ name }) => name);
  }

  /** Reads a cell of keywords. */
  held(text: string, path: Path): Held[] {
    return splitList(text).flatMap((written) => {
      const [item] = readList(written).items;
      const whole = this.definitions.find(({ key, takesX }) => !takesX && key === plainName(written));
      const [name, argument] = whole || !item ? [written, ''] : [item.name, String(item.argument ?? '')];
      const key = plainName(name);
      const definition = this.definitions.find((candidate) => candidate.key === key);
      if (definition !== undefined && definition.takesX !== (argument !== '')) {
        const problem = definition.takesX
          ? `"${written}" needs a number, as in "${definition.name} 2".`
          : `"${written}" has a number, but the rulebook's keyword has no X. Call it "${definition.name} X" there.`;
        return this.faults.add(path, problem, `argument ${key}`) ?? [];
      }
      if (!this.inTables.has(key)) this.inTables.set(key, { name, path });
      definition?.byArgument.set(argument, []);
      return { key, argument };
    });
  }

  /** First the changes to stats, since they decide which columns may hold dice. */
  readStatChanges(names: Names, units: Table, weapons: Table, reads: Set<Read>): void {
    for (const { name, takesX, rules, byArgument } of this.definitions) {
      // A rule that no row uses yet is still checked.
      if (byArgument.size === 0) byArgument.set(takesX ? '1' : '', []);
      for (const [argument, compiled] of byArgument) {
        const stat = readStat(argument, this.faces);
        const x = !takesX ? undefined : stat === undefined ? constant(textValue(argument), true) : amountOf(stat);
        if (stat === undefined) names.words.add(plainName(argument));
        else
          this.sizes.set(
            argument,
            this.faults.guard(rules[0]?.[0] ?? [], () => meanOf(amountOf(stat).distribution(contextOf(AT_REST)))) ?? 0,
          );
        for (const [path, values] of rules) {
          const of = spelt(values.of, ['weapon', 'attacker', 'target']);
          const rule = { name, id: this.pending.length, of, when: undefined, changes: [], ofUnit: [], ofWeapon: [] };
          const from = {
            roles: { ...IN_ATTACK, unit: of === 'target' ? of : 'attacker' } as const,
            hasWeapon: true,
            x,
          };
          compiled.push(rule);
          this.pending.push({ rule, path, values, from });
          this.readStats(rule, path, values, { ...from, isOnSheet: true, reads }, names, {
            unit: units,
            weapon: weapons,
          });
        }
      }
    }
  }

  /** `reads` is filled by the changes, and `whenReads` by the conditions. */
  readAttackChanges(names: Names, procedures: readonly Procedure[], reads: Set<Read>, whenReads: Set<Read>): void {
    for (const { rule, path, values, from } of this.pending) {
      const inAttack = changesOf(path, values).filter(({ keys }) => spelt(keys[0], ['unit', 'weapon']) === undefined);
      rule.when = names.formula([...path, 'when'], values.when as Scalar, { ...from, reads: whenReads }, true);
      rule.changes = procedures.map((procedure) =>
        inAttack.flatMap(
          ({ place, keys, value, adds }) => procedure.change(place, keys, value, adds, { ...from, reads }) ?? [],
        ),
      );
    }
  }

  /** In the rulebook's order, each once and with its largest X. `holders` gives the keywords that count for a rule. */
  rulesFor(holders: (of: Rule['of']) => readonly Held[]): Rule[] {
    const keys = new Set([...holders(undefined), ...holders('target')].map(({ key }) => key));
    return this.definitions
      .filter(({ key }) => keys.has(key))
      .flatMap(({ key, rules, byArgument }) =>
        rules.flatMap((_, index) => {
          const [first] = byArgument.values();
          const given = new Set(holders(first[index].of).flatMap((held) => (held.key === key ? held.argument : [])));
          const numbers = [...given].filter((argument) => this.sizes.has(argument));
          const largest = numbers.sort((a, b) => (this.sizes.get(b) ?? 0) - (this.sizes.get(a) ?? 0)).slice(0, 1);
          const words = [...given].filter((argument) => !this.sizes.has(argument));
          return [...largest, ...words].flatMap((argument) => byArgument.get(argument)?.[index] ?? []);
        }),
      );
  }

  /** The paths that some rule sets or adds to. */
  changedPaths(): { path: string; place: Path }[] {
    return this.pending.flatMap(({ rule, path: place }) => rule.changes.flat().map(({ path }) => ({ path, place })));
  }

  /** One warning for all the keywords that nothing mentions. `mentioned` holds plain names. */
  warnOfUnused(mentioned: ReadonlySet<string>): void {
    const defined = this.definitions.map(({ name }) => name);
    const unused = [...this.inTables]
      .filter(([key]) => !mentioned.has(key) && !this.definitions.some((definition) => definition.key === key))
      .map(([, found]) => found);
    if (unused.length === 0) return;
    const each = unused.map(({ name }) => {
      const nearest = nearestName(name, defined) ?? '';
      const [a, b] = [name, nearest].map(plainName);
      const isLike = b !== '' && (a.includes(b) || b.includes(a) || distance(a, b) <= b.length / 2);
      return isLike ? `${name} (nearest: ${nearest})` : name;
    });
    const start = unused.length === 1 ? 'this keyword, so it does' : 'these keywords, so they do';
    this.faults.warn(unused[0].path, `No rule mentions ${start} nothing: ${each.join(', ')}.`);
  }

  /** Those in this cell that some rule is written for, and that are not among `held`. */
  definedIn(text: string, held: string): string[] {
    const keysOf = (written: string) => [written, readList(written).items[0]?.name ?? ''].map(plainName);
    const had = splitList(held).flatMap(keysOf);
    const keys = this.definitions
      .filter(({ key, rules }) => !had.includes(key) && rules.some(([path, rule]) => changesOf(path, rule).length > 0))
      .map(({ key }) => key);
    return splitList(text).filter((written) => keysOf(written).some((key) => keys.includes(key)));
  }

  /** With no `of`, a unit's rule about saves helps or harms its enemies, which is seldom what was meant. */
  warnOfDefences(procedures: readonly Procedure[]): void {
    const isDefence = ({ path }: Change) =>
      path === 'ignoreDamage' || procedures.some(({ settings }) => settings.get(`${path.split('.')[0]}.save`) === true);
    for (const { rule, path } of this.pending) {
      const changes = rule.changes.flat();
      const holder = this.inTables.get(plainName(rule.name))?.path;
      if (rule.of !== undefined || holder === undefined || holder[0] === 'weapons') continue;
      if (changes.length === 0 || !changes.every(isDefence)) continue;
      const mend = 'If it protects the unit that has it, add of: target. If not, add of: attacker.';
      this.faults.warn(path, `This changes the defence of the units that ${holder[1]} attacks. ${mend}`, `of ${path}`);
    }
  }

  private readStats(
    rule: Rule,
    path: Path,
    values: Group,
    from: Standpoint,
    names: Names,
    tables: Record<string, Table>,
  ) {
    for (const { place, keys, value, adds } of changesOf(path, values)) {
      const owner = spelt(keys[0], ['unit', 'weapon']);
      if (owner === undefined) continue;
      const table = tables[owner];
      const column = table.column(keys.slice(1).join('.'));
      if (column === undefined) {
        const columns = table.columns.map(({ name }) => name);
        this.faults.add(place, unknownName(`column of ${table.name}:`, keys.slice(1).join('.'), columns));
        continue;
      }
      const own: Standpoint = owner === 'unit' ? { ...from, roles: { ...IN_ATTACK, unit: 'unit' } } : from;
      const when = owner === 'unit' ? names.formula([...path, 'when'], values.when as Scalar, own, true) : undefined;
      const amount = names.formula(place, value, own) ?? constant(NONE);
      const isSize = ['wounds', 'models'].some((name) => owner === 'unit' && table.column(name) === column);
      if (column.isText || ['range', 'cost', 'max'].some((name) => table.column(name) === column)) {
        this.faults.add(place, `A keyword cannot change ${column.name}. Change it in the sheet.`);
      } else if (isSize && (when !== undefined || amount.hasDice)) {
        this.faults.add(
          place,
          `A unit's ${column.name} are fixed when the battle starts, so this can have no dice and no when.`,
        );
      }
      column.mayGainDice ||= amount.hasDice;
      const isPlain =
        !amount.hasDice && (typeof value !== 'string' || /^\s*(-?\s*x)?\s*$/i.test(value) || isNone(value));
      const stat = isPlain ? fixedValue(amount, contextOf(AT_REST)) : amount;
      (owner === 'unit' ? rule.ofUnit : rule.ofWeapon).push({ adds, column, value: stat, when });
    }
  }
}

function changesOf(path: Path, rule: Group): { place: Path; keys: Path; value: Scalar; adds: boolean }[] {
  return ['set', 'add'].flatMap((verb) =>
    leavesOf(rule[verb]).map(([keys, value]) => ({
      place: [...path, verb, ...keys],
      keys,
      value,
      adds: verb === 'add',
    })),
  );
}

export function addedStat(stat: Stat, more: Stat): Stat {
  if (Number.isNaN(stat) || Number.isNaN(more)) return stat;
  if (typeof stat === 'number' && typeof more === 'number') return OPERATORS['+'](stat, more);
  return added(amountOf(stat), amountOf(more));
}

/** All `set`s come first, the last winning, and then the `add`s. */
export function changedStats(cells: readonly Stat[], changes: readonly StatChange[]): readonly Stat[] {
  const stats = [...cells];
  for (const { adds, column, value, when } of changes.toSorted((a, b) => +a.adds - +b.adds)) {
    const before = stats[column.index];
    const given = when === undefined ? value : either(when, amountOf(value), amountOf(adds ? 0 : before));
    stats[column.index] = adds ? addedStat(before, given) : given;
  }
  return stats;
}
