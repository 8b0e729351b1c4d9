import { LIMITS, plainName } from '../dice/parse.ts';
import { unknownName } from '../engine/nearest.ts';
import { splitList } from '../engine/param-lists.ts';
import type { GameRows } from '../engine/param-upgrades.ts';
import { Attacks } from './attacks.ts';
import { BattleRules } from './battle-rules.ts';
import { Chart } from './charts.ts';
import { Faults, type Path } from './faults.ts';
import { TABLES } from './keys.ts';
import { Keywords } from './keywords.ts';
import { warnOfMissedColumns } from './missed-columns.ts';
import { freshSquad, type Rulebook } from './model.ts';
import { Names, type Read } from './names.ts';
import { Procedure } from './procedure.ts';
import { Roster } from './roster.ts';
import { type Column, type Faces, Table } from './tables.ts';
import { Trial } from './trial.ts';
import { type Group, groupOf, itemsOf, leavesOf, numberOf, spelt } from './values.ts';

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
    const armed = squads.filter(({ profile }) => profile.weapons.length > 0);
    const free = armed.filter(({ profile }) => profile.cost === 0).map(({ profile }) => profile.name);
    if (free.length > 0 && free.length < armed.length) {
      faults.warn(['units', free[0], 'cost'], `With no cost, these count as free: ${free.join(', ')}.`);
    }
    checkDefaults(defaults, tables, faults);
    checkCriticals(procedures, keywords, faults);
    const takers = upgrades.rowNames.flatMap((name) => splitList(upgrades.text(name, upgrades.column('for'))));
    keywords.warnOfUnused(new Set([...names.words, ...takers.map(plainName)]));
    keywords.warnOfDefences(procedures);
    warnOfMissedColumns(roster, weapons, keywords, faults);
    const upgraded = upgrades.rowNames.flatMap((name) => roster.withUpgrade(name) ?? []).map(freshSquad);
    new Trial(attacks, { units, weapons }, procedures, faults).run([...squads, ...upgraded], battle);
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
