import { fixedValue, NONE } from '../dice/formula.ts';
import { plainName } from '../dice/parse.ts';
import { unknownName } from '../engine/nearest.ts';
import { readList, splitList } from '../engine/param-lists.ts';
import { splitParts, takersOf } from '../engine/param-upgrades.ts';
import { looseKey } from '../engine/param-values.ts';
import { AT_REST, contextOf, type Held, type Stat, type UnitRow, type WeaponRow } from './context.ts';
import type { Faults } from './faults.ts';
import { ALIASES } from './keys.ts';
import { addedStat, changedStats, type Keywords } from './keywords.ts';
import type { Column, Table } from './tables.ts';
import { spelt } from './values.ts';

const MOST = { models: 1000, wounds: 1_000_000_000 };
/** These say who may take an upgrade, and are no stats to add. */
const NOT_ADDED = ['max', 'faction', 'weapons', 'keywords'];

const USES = ['melee', 'ranged'];

/** A weapon in a list. With no `count`, every model has it. */
interface Listed {
  weapon: WeaponRow;
  count: number | undefined;
}

/** `each` for every model, and `more` for the squad: fewer than none where an upgrade has replaced some. */
interface Stock {
  each: number;
  more: number;
}

interface Row {
  weapons: Listed[];
  replaces: Listed[];
  held: Held[];
  keywords: string[];
}

/** The rows of the three tables, and the units that can be made of them. */
export class Roster {
  readonly units: Table;
  readonly upgrades: Table;
  private readonly weapons: Table;
  private readonly keywords: Keywords;
  private readonly faults: Faults;
  private readonly spellings: ReadonlyMap<string, string>;
  private readonly weaponRows = new Map<string, WeaponRow>();
  private readonly rows = { units: new Map<string, Row>(), upgrades: new Map<string, Row>() };
  private readonly profiles = new Map<string, UnitRow>();
  /** Each column of `upgrades` that is added to one of `units`. */
  readonly additions: [from: Column, to: Column][];

  constructor(units: Table, weapons: Table, upgrades: Table, keywords: Keywords, faults: Faults) {
    this.units = units;
    this.weapons = weapons;
    this.upgrades = upgrades;
    this.keywords = keywords;
    this.faults = faults;
    this.spellings = new Map(weapons.rowNames.map((name) => [looseKey(name), name]));
    for (const name of weapons.rowNames) this.weaponRow(name, '');
    for (const name of units.rowNames) this.rows.units.set(name, this.readRow(units, name));
    for (const name of upgrades.rowNames) this.rows.upgrades.set(name, this.readRow(upgrades, name));
    const kept = [...NOT_ADDED.map((name) => units.column(name)), ...this.weaponColumns(units)];
    this.additions = units.columns.flatMap((to): [Column, Column][] => {
      const from = upgrades.column(to.name);
      return from === undefined || kept.includes(to) ? [] : [[from, to]];
    });
    for (const [from, to] of this.additions) to.hasDice ||= from.hasDice;
  }

  /** Some unit that this upgrade is for, with it. */
  withUpgrade(upgrade: string): UnitRow | undefined {
    const takers = takersOf({ for: this.upgrades.text(upgrade, this.upgrades.column('for')) }).map(plainName);
    const taker = this.units.rowNames.find((name) => {
      const { faction, held, keywords, weapons } = this.unit(name);
      const named = [name, ...splitList(faction), ...keywords, ...weapons.map(({ weapon }) => weapon.name)];
      const labels = [...named.map(plainName), ...held.map(({ key }) => key)];
      return takers.length === 0 || labels.some((label) => takers.includes(label));
    });
    return taker === undefined ? undefined : this.unit(`${taker} + ${upgrade}`);
  }

  unit(name: string): UnitRow {
    let profile = this.profiles.get(name);
    if (profile === undefined) {
      profile = this.build(name);
      // Random lists can go on finding new sets of upgrades.
      if (this.profiles.size > 100_000) this.profiles.clear();
      this.profiles.set(name, profile);
    }
    return profile;
  }

  private build(name: string): UnitRow {
    const { units, upgrades } = this;
    const parts = splitParts(name, (part, isUnit) => ((isUnit ? units : upgrades).has(part) ? part : undefined));
    if (!units.has(parts.unit)) throw new Error(unknownName('unit', parts.unit, units.rowNames));
    const own = this.rows.units.get(parts.unit) as Row;
    const cells = [...units.cells(parts.unit)];
    const stocks = new Map<WeaponRow, Stock>();
    let { held, keywords } = own;
    for (const listed of own.weapons) give(stocks, listed);
    for (const upgrade of parts.upgrades) {
      const row = this.rows.upgrades.get(upgrade);
      if (row === undefined) throw new Error(unknownName('upgrade', upgrade, upgrades.rowNames));
      for (const [from, to] of this.additions) {
        const cell = upgrades.cells(upgrade)[from.index];
        cells[to.index] = from.texts.has(upgrade) ? cell : addedStat(cells[to.index], cell);
      }
      for (const { weapon, count } of row.replaces) take(stocks, weapon, count ?? row.weapons[0]?.count);
      for (const listed of row.weapons) give(stocks, listed);
      held = [...held, ...row.held];
      keywords = [...keywords, ...row.keywords];
    }

    const everyHeld = [...held, ...[...stocks.keys()].flatMap((weapon) => weapon.held)];
    const rules = this.keywords.rulesFor((of) =>
      of === undefined ? everyHeld : of === 'weapon' ? everyHeld.slice(held.length) : held,
    );
    const stats = changedStats(
      cells,
      rules.flatMap((rule) => rule.ofUnit),
    );
    const cost = cells[units.column('cost')?.index ?? -1];
    const faction = units.text(parts.unit, units.column('faction'));
    const draft = {
      name,
      base: parts.unit,
      cost: Number(cost) || 0,
      faction,
      keywords,
      cells,
      stats,
      held,
      refusals: [],
    };
    const onSheet = {
      ...draft,
      models: Number(cells[units.column('models')?.index ?? -1]) || 1,
      wounds: 1,
      weapons: [],
    };
    const [models, wounds] = (['models', 'wounds'] as const).map((size) => this.size(onSheet, size));
    const weapons = [...stocks].map(([weapon, { each, more }]) => ({
      weapon,
      // A squad's own weapons are lost last, so the models that are left share them.
      carriers: (alive: number) =>
        Math.max(0, each * alive + (more < 0 ? more : Math.min(more, alive * Math.ceil(more / models)))),
    }));
    return { ...draft, models, wounds, weapons };
  }

  private size(profile: UnitRow, name: keyof typeof MOST): number {
    const stat: Stat = profile.stats[this.units.column(name)?.index ?? -1] ?? NONE;
    const context = contextOf(AT_REST, { profile, models: profile.models, woundsLeft: NONE });
    const value = typeof stat === 'number' ? stat : stat.hasDice ? 0 : fixedValue(stat, context);
    if (Number.isInteger(value) && value >= 1 && value <= MOST[name]) return value;
    const problem = `must be a whole number from 1 to ${MOST[name]}.`;
    if (Number.isNaN(value)) return 1;
    // What is wrong only with some upgrades must not spoil the rules for other lists.
    if (profile.name === profile.base) this.faults.add(['units', profile.name, name], `This ${problem}`);
    else profile.refusals.push(`${profile.name} cannot be fielded: its ${name} ${problem}`);
    return 1;
  }

  /** A column called `melee` that holds numbers is a stat. */
  weaponColumns(table: Table): Column[] {
    const lists = ['ranged', 'melee', 'ranged weapons', 'melee weapons', 'ranged weapon', 'melee weapon'];
    const all = [table.column('weapons'), ...lists.map((name) => table.column(name)).filter((found) => found?.isText)];
    return all.filter((column) => column !== undefined);
  }

  /** A sheet may have Abilities beside Keywords. That may be prose, so only what the rulebook defines is taken from it. */
  keywordsOf(table: Table, row: string): string {
    const own = table.text(row, table.column('keywords'));
    const others = table.columns.filter(({ name }) => spelt(name, ALIASES.keywords) !== undefined);
    const more = others.flatMap((column) => this.keywords.definedIn(table.text(row, column), own));
    return more.length === 0 ? own : [...splitList(own), ...more].join(', ');
  }

  private readRow(table: Table, name: string): Row {
    const column = table.column('keywords');
    const text = this.keywordsOf(table, name);
    const replaces = table.name === 'upgrades' ? table.column('replaces') : undefined;
    return {
      weapons: this.weaponColumns(table).flatMap((list) => this.listed(table, name, list)),
      replaces: replaces === undefined ? [] : this.listed(table, name, replaces),
      held: this.keywords.held(text, [table.name, name, column?.name ?? '']),
      keywords: splitList(text),
    };
  }

  private listed(table: Table, row: string, column: Column): Listed[] {
    const find = (written: string) => (this.weapons.has(written) ? written : this.spellings.get(looseKey(written)));
    const { items, unknown } = readList(table.text(row, column), find);
    for (const name of unknown) {
      const message = unknownName('weapon', name, this.weapons.rowNames);
      this.faults.add([table.name, row, column.name], message, message);
    }
    const use = /^(melee|ranged)/.exec(plainName(column.name))?.[1] ?? '';
    return items.map(({ name, count, argument }) => ({
      weapon: this.weaponRow(name, use),
      count: count ?? (typeof argument === 'number' ? argument : undefined),
    }));
  }

  /** With no range column, the list that a weapon stands in says what it is for, or else a cell such as Melee. */
  private weaponRow(name: string, listedAs: string): WeaponRow {
    const { weapons } = this;
    const column = weapons.column('range');
    const said = () =>
      weapons.columns.map((other) => plainName(weapons.text(name, other))).find((text) => USES.includes(text));
    const use = column === undefined ? listedAs || (said() ?? '') : '';
    let row = this.weaponRows.get(`${use} ${name}`);
    if (row === undefined) {
      const cells = weapons.cells(name);
      const inches = column === undefined ? (use === 'melee' ? 0 : Infinity) : Number(cells[column.index]) || 0;
      const list = weapons.column('keywords');
      const held = this.keywords.held(this.keywordsOf(weapons, name), ['weapons', name, list?.name ?? '']);
      row = { name, range: inches, melee: column === undefined ? use !== 'ranged' : inches === 0, cells, held };
      this.weaponRows.set(`${use} ${name}`, row);
    }
    return row;
  }
}

function give(stocks: Map<WeaponRow, Stock>, { weapon, count }: Listed): void {
  const { each, more } = stocks.get(weapon) ?? { each: 0, more: 0 };
  stocks.set(weapon, count === undefined ? { each: each + 1, more } : { each, more: more + count });
}

/** With no `count`, all are taken. */
function take(stocks: Map<WeaponRow, Stock>, { name }: WeaponRow, count: number | undefined): void {
  for (const [weapon, stock] of stocks) {
    if (weapon.name !== name) continue;
    stock.more -= count ?? 0;
    if (count === undefined || (stock.each === 0 && stock.more <= 0)) stocks.delete(weapon);
  }
}
