import { modifierOf } from '../dice/formula.ts';
import { FormulaError, LIMITS, plainName } from '../dice/parse.ts';
import { KeyedDice } from '../engine/dice.ts';
import { unknownName } from '../engine/nearest.ts';
import { splitList } from '../engine/param-lists.ts';
import type { GameRows } from '../engine/param-upgrades.ts';
import { Attacks } from './attacks.ts';
import { BattleRules } from './battle-rules.ts';
import { Chart } from './charts.ts';
import { AT_REST, type Context, rowOfSquad, type WeaponRow } from './context.ts';
import { Faults, type Path } from './faults.ts';
import { TABLES } from './keys.ts';
import { Keywords } from './keywords.ts';
import { freshSquad, type Rulebook, type Situation, type Squad } from './model.ts';
import { Names, type Read } from './names.ts';
import type { Amount, Plan } from './plan.ts';
import { Procedure } from './procedure.ts';
import { Roster } from './roster.ts';
import { type Column, type Faces, Table } from './tables.ts';
import { type Group, groupOf, itemsOf, leavesOf, numberOf, spelt } from './values.ts';

/** Each unit is tried against this many others, and against one for each pattern of empty cells. */
const TARGETS_TRIED = 2;
const MOST_KINDS = 12;

/** Compiles a rulebook's parameters. If there are errors, the rulebook must not be used. */
export function compileRulebook(values: Group): { rulebook: Rulebook; faults: Faults } {
  const faults = new Faults();
  const faces = readFaces(groupOf(values.faces), faults);
  const rowsOf = (table: unknown) => groupOf(table) as GameRows;
  const defaults = groupOf(values.defaults);
  const tables = TABLES.map((name) => new Table(name, rowsOf(values[name]), groupOf(defaults[name]), faces));
  const [units, weapons, upgrades] = tables;
  const keywords = new Keywords(groupOf(values.keywords), faces, faults);
  const roster = new Roster(units, weapons, upgrades, keywords, faults);
  const charts = Object.entries(groupOf(values.charts)).map(
    ([name, rows]) => [name, new Chart(name, rowsOf(rows))] as const,
  );
  const orders = Object.keys(groupOf(groupOf(values.turn).orders));
  const numbers = groupOf(values.numbers);
  const names = new Names(
    { units, weapons, numbers, faces, charts: new Map(charts), orders, keywords: keywords.names },
    faults,
  );

  names.checkNumbers();
  const layers = ['attack', 'melee'].map((key): [string, Group] => [key, groupOf(values[key])]);
  const everyStep = [...new Set(layers.flatMap(([, layer]) => Object.keys(groupOf(layer.steps))))];
  const procedures = [layers.slice(0, 1), layers].map((own) => new Procedure(own, everyStep, names, faults));
  const [reads, whenReads] = [new Set<Read>(), new Set<Read>()];
  keywords.readStatChanges(names, units, weapons, reads);
  for (const procedure of procedures) procedure.read(reads);
  keywords.readAttackChanges(names, procedures, reads, whenReads);
  const attacks = new Attacks(procedures, keywords, reads);

  const battle = new BattleRules(Object.keys(groupOf(values.forces)), names, faults);
  const rulebook: Rulebook = {
    unitNames: units.rowNames,
    unit: (name) => roster.unit(name),
    refusals: (name) => roster.unit(name).refusals,
    rollAttack: (attacker, target, situation, dice, listener) =>
      attacks.roll(attacker, target, situation, dice, listener),
    odds: (attacker, target, situation) => attacks.odds(attacker, target, situation),
    reads: new Set([...reads, ...whenReads].filter((read) => read !== 'woundsLeft')),
    turn: battle.turn(groupOf(values.turn)),
    morale: battle.morale(groupOf(values.morale)),
    scenario: battle.scenario(groupOf(values.scenario)),
  };

  checkCells(roster, weapons, names, faults);
  const squads = units.rowNames.map((name) => freshSquad(roster.unit(name)));
  if (faults.errors.length === 0) {
    if (squads.length > 0 && squads.every(({ profile }) => profile.weapons.length === 0)) {
      faults.add(['units'], 'No unit has a weapon. List them in a column called weapons, as in "Rifle, Knife".');
    }
    checkDefaults(defaults, tables, faults);
    checkCriticals(procedures, keywords, faults);
    const takers = upgrades.rowNames.flatMap((name) => splitList(upgrades.text(name, upgrades.column('for'))));
    keywords.warnOfUnused(new Set([...names.words, ...takers.map(plainName)]));
    const upgraded = upgrades.rowNames.flatMap((name) => roster.withUpgrade(name) ?? []).map(freshSquad);
    new Trial(attacks, weapons, faults).run([...squads, ...upgraded], battle);
  }
  return { rulebook, faults };
}

function readFaces(values: Group, faults: Faults): Faces {
  const dice = Object.entries(values).map(([name, value]): [string, number[]] => {
    const faces = itemsOf(value).map(numberOf);
    if (faces.length > 0 && faces.length <= LIMITS.faces && faces.every(Number.isFinite))
      return [plainName(name), faces];
    faults.add(['faces', name], `Give the number on each of up to ${LIMITS.faces} faces, as in [0, 1, 1, 2].`);
    return [plainName(name), [0, 1]];
  });
  return new Map(dice);
}

/** A word among numbers is a slip, unless some formula asks for that word. */
function checkCells({ units, upgrades, additions }: Roster, weapons: Table, names: Names, faults: Faults): void {
  const check = (table: Table, column: Column) => {
    for (const [row, text] of column.texts) {
      if (names.words.has(plainName(text))) continue;
      const message = `"${text}" is not a number or dice, but a formula uses this column as one.`;
      faults.add([table.name, row, column.name], message, `${table.name} ${column.name} ${text}`);
    }
  };
  for (const table of [units, weapons]) {
    for (const column of table.columns.filter(({ isRead, isText }) => isRead && !isText)) {
      check(table, column);
      for (const [from, to] of additions) if (to === column) check(upgrades, from);
    }
  }
  if (units.rowNames.length === 0) faults.add(['units'], 'There are no units.');
}

function checkDefaults(defaults: Group, tables: readonly Table[], faults: Faults): void {
  for (const [[first, ...rest]] of leavesOf(defaults)) {
    const table = tables.find(({ name }) => name === first);
    const path = ['defaults', first, ...rest];
    if (table === undefined || rest.length !== 1) {
      const meant = spelt(`${first}s`, TABLES) ?? 'weapons';
      faults.add(path, `Name a table and a column, as in ${meant}.${rest.at(-1) ?? first}.`);
    } else if (table.rowNames.length > 0 && table.column(rest[0])?.isAdded && !table.column(rest[0])?.isRead) {
      const columns = table.columns.filter(({ isAdded }) => !isAdded).map(({ name }) => name);
      faults.add(path, unknownName(`column of ${table.name}:`, rest[0], columns));
    }
  }
}

/** An effect of a critical that can never come about would pass unnoticed. */
function checkCriticals(procedures: readonly Procedure[], keywords: Keywords, faults: Faults): void {
  const written = procedures.flatMap(({ settings, places }) =>
    [...settings.keys()].map((path) => ({ path, place: places.get(path) as Path })),
  );
  const all = [...written, ...keywords.changedPaths()];
  for (const { path, place } of all) {
    const step = /^(.+?)\.critical\.(?!from)/.exec(path)?.[1];
    if (step === undefined || all.some((other) => other.path.endsWith(`${step}.critical.from`))) continue;
    faults.add(
      place,
      `No roll of ${step} is ever critical. Add critical: { from: 6 } to that step.`,
      `critical ${step}`,
    );
  }
}

/** Tries every formula on the real rows, so that what would go wrong in some game goes wrong now. */
class Trial {
  private readonly attacks: Attacks;
  private readonly weapons: Table;
  private readonly faults: Faults;
  private readonly dice = new KeyedDice([0, 0, 0, 0]);

  constructor(attacks: Attacks, weapons: Table, faults: Faults) {
    this.attacks = attacks;
    this.weapons = weapons;
    this.faults = faults;
  }

  run(squads: readonly Squad[], battle: BattleRules): void {
    const emptyCells = (squad: Squad) => String(rowOfSquad(squad).stats.map(Number.isNaN));
    const kinds = [...new Map(squads.map((squad) => [emptyCells(squad), squad])).values()].slice(0, MOST_KINDS);
    squads.forEach((attacker, index) => {
      for (const [path, formula] of battle.formulas) this.faults.guard(path, () => formula.mean(attacker, AT_REST));
      const next = Array.from({ length: TARGETS_TRIED }, (_, step) => squads[(index + step) % squads.length]);
      for (const [place, target] of [...new Set([...next, ...kinds])].entries()) {
        for (const melee of [false, true]) this.attack(attacker, target, { ...AT_REST, melee, cover: place === 1 });
      }
    });
  }

  private attack(attacker: Squad, target: Squad, situation: Situation): void {
    try {
      for (const { plan, context } of this.attacks.inUse(attacker, target, situation)) {
        this.checkNones(plan, context);
        this.checkShares(plan, context);
      }
      this.attacks.roll(attacker, target, situation, this.dice);
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      const when = `This came up when ${attacker.profile.name} attacked ${target.profile.name}.`;
      this.faults.add(['attack'], `${error.message} ${when}`, error.message.replace(/\d+/g, ''));
    }
  }

  /** A sheet's 45% is 0.45, which no d100 rolls under. */
  private checkShares(plan: Plan, context: Context): void {
    for (const { name, need } of plan.steps) {
      const value = need === undefined ? 0 : modifierOf(need, context);
      if (!(value > 0 && value < 1) || need?.hasDice) continue;
      const message = `This is ${value} for ${context.attacker?.profile.name}. If it is a percentage, multiply it by 100.`;
      this.faults.warn(['attack', 'steps', name, 'need'], message, `share ${name}`);
    }
  }

  private checkNones(plan: Plan, context: Context): void {
    const weapon = context.weapon as WeaponRow;
    const empty = this.weapons.columns.filter(({ isRead, index }) => isRead && Number.isNaN(plan.weaponStats[index]));
    if (empty.length === 0) return;
    const blame = (amount: Amount | undefined): Column | undefined => {
      const isNone = (filled: readonly Column[]) => {
        const weaponStats = plan.weaponStats.map((stat, index) =>
          filled.some((one) => one.index === index) ? 1 : stat,
        );
        return amount !== undefined && Number.isNaN(modifierOf(amount, { ...context, weaponStats }));
      };
      if (!isNone([]) || isNone(empty)) return undefined;
      return empty.find((column) => isNone(empty.filter((other) => other !== column)));
    };
    const report = (column: Column | undefined, effect: string, fill: number, isWarning: boolean) => {
      if (column === undefined) return;
      const line = `defaults: { weapons.${column.name}: ${fill} }`;
      const message = `This cell has no value, which ${effect}. If it means ${fill}, add this line to the rulebook: ${line}`;
      this.faults.add(['weapons', weapon.name, column.name], message, `none ${column.name}`, isWarning);
    };
    for (const { name, need, bonus } of plan.steps.filter((step) => step.save)) {
      report(blame(need), `would skip the save "${name}" altogether`, 0, false);
      report(blame(bonus), `would cancel the whole bonus of the save "${name}"`, 0, false);
    }
    report(blame(plan.damage) ?? blame(plan.attacks), 'makes the weapon do no damage', 1, true);
  }
}
