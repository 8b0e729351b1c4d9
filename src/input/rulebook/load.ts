import { parse } from 'node:path';
import { plainName } from '../../dice/parse.ts';
import { formula } from '../../dice/roll.ts';
import type { AnyValues } from '../../engine/game.ts';
import { unknownName } from '../../engine/nearest.ts';
import { randomOf } from '../../engine/param-forces.ts';
import { checkScalar, isNumberParam, isRecord } from '../../engine/param-values.ts';
import {
  type Checked,
  type Columns,
  force,
  int,
  listOf,
  NONE,
  type NumberParam,
  number,
  orNone,
  type Params,
  type RandomForce,
  type RollParam,
  type TableParam,
  table,
  text,
} from '../../engine/params.ts';
import { resolveParams } from '../../engine/resolve-params.ts';
import type { Battle } from '../../rulebook/battle/index.ts';
import { type Fault, Faults, type Path } from '../../rulebook/faults.ts';
import { Compiler, rulebookGame } from '../../rulebook/game.ts';
import { ALIASES, RULES, TABLES, type TableName } from '../../rulebook/keys.ts';
import { Parameters } from '../../rulebook/parameters.ts';
import { groupOf, itemsOf, numberOf } from '../../rulebook/values.ts';
import { Problems } from '../problems.ts';
import { readChart, readWholeTable, type WholeTable } from '../sheets/whole-table.ts';
import { Written } from '../written.ts';
import { dataOf, type Entry, readLayers, writtenAt } from './layers.ts';
import { SHIPPED } from './shipped.ts';

export interface LoadedRulebook {
  game: Battle;
  /** Of each of the user's files that it rests on, by absolute path. */
  hashes: Map<string, string>;
  warnings: string[];
}

type Army = readonly string[] | { random: RandomForce };

const OWN_KEYS = ['$schema', 'rulebook', 'description', 'extends', ...TABLES, 'charts', 'forces'];
const DEFAULT_MOVE = 6;
const MOST_IN_DEFAULT_FORCE = 6;
/** Headings that often mean these columns, but not so surely that they can be taken for them. */
const LIKELY_HEADINGS: Record<string, RegExp> = {
  models: /size|model|figure|^(count|number|no|qty|quantity|men|troops)$/,
  wounds: /wound|health|life|^(h|hits|hull|stamina)$/,
  move: /^(mov|spd|sp$|walk)/,
  cost: /cost|pts|^(value|gold|gc|credits|pv)$/,
  range: /range|^(r|dist|distance)$/,
};

/** Reads a rulebook's file as a game. It runs no code. All that is wrong is thrown as one `InputError`. */
export function readRulebook(file: string): LoadedRulebook {
  const problems = new Problems();
  const hashes = new Map<string, string>();
  const game = new RulebookReader(readLayers(file, problems, hashes), problems, hashes).game(parse(file).name);
  // Shipped files come with the version, and lie elsewhere on another machine.
  const own = [...hashes].filter(([path]) => file.startsWith(SHIPPED) || !path.startsWith(SHIPPED));
  return { game, hashes: new Map(own), warnings: problems.warnings };
}

/** The layers of one table, which may stand in different files. */
class TableLayers extends Written {
  private readonly layers: readonly Written[];

  constructor(layers: readonly Written[]) {
    const top = layers[layers.length - 1];
    super(top.source, { value: layers.map(({ value }) => value) }, top.path);
    this.layers = layers;
  }

  override members(): Written[] {
    return [...this.layers];
  }
}

/** Over another table, a row of null is deleted later, and a cell of null becomes none. */
function withoutNulls(rows: Written): Written {
  const hasNull = (row: Written) => !row.isGiven || row.members().some((cell) => !cell.isGiven);
  if (!rows.members().some(hasNull)) return rows;
  const cellsOf = (row: Written) => Object.fromEntries(row.members().map(({ key, value }) => [key, value ?? NONE]));
  return rows.standIn(Object.fromEntries(rows.members().map((row) => [row.key, cellsOf(row)])));
}

/** A variant may put dice in a column that has none yet. */
function numberOrRoll(column: NumberParam, dice: RollParam, given: unknown): Checked {
  if (Number.isFinite(given) || given === column.none) return { value: given as number };
  return checkScalar(dice, 'It', given);
}

class RulebookReader {
  private readonly root: Entry;
  private readonly problems: Problems;
  private readonly hashes: Map<string, string>;
  private readonly data: Record<string, unknown>;
  private readonly tables = new Map<string, WholeTable>();
  private readonly assumed: { path: Path; value: string }[] = [];

  constructor(root: Entry, problems: Problems, hashes: Map<string, string>) {
    this.root = root;
    this.problems = problems;
    this.hashes = hashes;
    this.data = dataOf(root) as Record<string, unknown>;
  }

  game(fileName: string): Battle {
    const { data, problems } = this;
    const keys = [...OWN_KEYS, ...Object.keys(RULES.keys)];
    const unknown = Object.keys(data).filter((key) => !keys.includes(key));
    for (const key of unknown) this.at(key).report(unknownName('key', key, keys.slice(1)));
    const missing = ['units', 'weapons', 'attack'].filter((key) => data[key] == null);
    if (missing.length > 0 && unknown.length === 0) this.at().report(`A rulebook needs ${missing.join(' and ')}.`);

    const faults = new Faults();
    const rules = new Parameters(Object.fromEntries(Object.entries(data).filter(([key]) => key in RULES.keys)), faults);
    const tables = Object.fromEntries(TABLES.map((name) => [name, this.table(name)]));
    const params: Params = { ...tables, charts: this.charts(), ...rules.params };
    this.report(faults.found);
    if (problems.count > 0) throw problems.toError();

    const compiler = new Compiler();
    let values = this.withForces(params);
    const isOfUpgrades = ({ path, isWarning }: Fault) => path[0] === 'upgrades' && !isWarning;
    if (this.isLeftOver('upgrades') && compiler.compile(values).faults.found.some(isOfUpgrades)) {
      this.at('extends').warn(
        'The upgrades of the rulebook that this extends do not fit your sheets, and are left out.',
      );
      params.upgrades = table((params.upgrades as TableParam).columns, {});
      values = this.withForces(params);
    }
    this.report(compiler.compile(values).faults.found);
    if (problems.count > 0) throw problems.toError();
    const [name, description] = [data.rulebook, data.description].map((words) =>
      typeof words === 'object' ? '' : String(words ?? '').trim(),
    );
    return rulebookGame({
      name: name || fileName,
      description: description || undefined,
      params,
      assumed: [...this.assumed, ...rules.assumed],
      compiler,
    });
  }

  private at(...path: string[]): Written {
    return writtenAt(this.root, path);
  }

  /** Whether this comes from a rulebook whose units or weapons have been replaced. */
  private isLeftOver(key: string): boolean {
    const isOwn = (name: string) => this.at(name).source === this.root.written.source;
    return !isOwn(key) && (isOwn('units') || isOwn('weapons'));
  }

  private report(faults: readonly Fault[]): void {
    for (const { path, message, isWarning } of faults) {
      const sheet = path.length > 1 ? this.tables.get(path[0]) : undefined;
      if (sheet === undefined) this.at(...path)[isWarning ? 'warn' : 'report'](message);
      else this.problems[isWarning ? 'warn' : 'add']({ place: sheet.place(path[1], path[2]), message });
    }
  }

  private table(name: TableName): TableParam {
    const columns = this.columns(name);
    const entry = this.root.members?.get(name);
    if (entry === undefined || !entry.written.isGiven) return table(columns, {});
    const layers: Entry[] = [];
    for (let layer: Entry | undefined = entry; layer !== undefined; layer = layer.under) layers.unshift(layer);
    const isOfLayers = ({ value }: Written) =>
      Array.isArray(value) && value.some((item) => typeof item === 'string' || item?.file);
    const parts = layers.flatMap(({ written, under }) =>
      isOfLayers(written) ? written.members() : under ? withoutNulls(written) : written,
    );
    const written = layers.length === 1 ? entry.written : new TableLayers(parts);
    const whole = readWholeTable(written, {
      path: name,
      columns,
      aliases: ALIASES,
      dice: this.dice(),
      hashes: this.hashes,
    });
    if (whole === undefined) return table(columns, {});
    this.tables.set(name, whole);
    if (name !== 'upgrades' && Object.keys(whole.table.default).length === 0) written.report(`${name} has no rows.`);

    const deleted = new Set<string>();
    for (const [row, cells] of layers.slice(1).flatMap(({ members }) => [...(members ?? [])])) {
      deleted[cells.written.value === null ? 'add' : 'delete'](plainName(row));
    }
    const declared = { ...whole.table.columns };
    const fills = groupOf(groupOf(this.data.defaults)[name]);
    const lacks = (column: string) =>
      column in declared &&
      !whole.given.includes(column) &&
      !Object.keys(fills).some((key) => plainName(key) === column);
    const isMissing = (column: string) => column in columns && lacks(column);
    for (const column of ['models', 'wounds', 'move'].filter((column) => name === 'units' && lacks(column))) {
      const value = column === 'move' ? DEFAULT_MOVE : 1;
      declared[column] = { ...int(value, { min: 1 }), aliases: ALIASES[column] };
      this.assumed.push({ path: [name, column], value: String(value) });
    }
    for (const column of name === 'upgrades' ? [] : Object.keys(LIKELY_HEADINGS).filter(isMissing)) {
      const likely = whole.given.find((other) => !(other in columns) && LIKELY_HEADINGS[column].test(plainName(other)));
      if (likely === undefined) continue;
      const message = `No column is headed "${column}". If this one holds that, give it that heading.`;
      this.problems.warn({ place: whole.place(undefined, likely), message: `${name}.${likely}: ${message}` });
    }
    if (name === 'upgrades') this.refuseRollsToBeat(whole);
    if (lacks('range')) this.assumed.push({ path: [name, 'range'], value: 'every weapon reaches any distance' });
    if (!whole.given.includes('range')) delete declared.range;
    const isKept = ([column]: [string, unknown]) =>
      column in declared && declared[column] === whole.table.columns[column];
    const rows = Object.entries(whole.table.default)
      .filter(([row]) => !deleted.has(plainName(row)))
      .map(([row, cells]) => [row, Object.fromEntries(Object.entries(cells).filter(isKept))]);
    const dice = this.dice();
    for (const [column, param] of Object.entries(declared)) {
      if (isNumberParam(param) && !(column in columns))
        declared[column] = { ...param, read: (given) => numberOrRoll(param, dice, given) };
    }
    return table(declared, Object.fromEntries(rows));
  }

  /** An upgrade's numbers are added, so a save of 3+ would turn 4+ into 7+. */
  private refuseRollsToBeat({ table, given, typed, place }: WholeTable): void {
    for (const column of given.filter((name) => this.tables.get('units')?.given.includes(name))) {
      const row = Object.keys(table.default).find((name) => /^\d+\+{1,2}$/.test(typed(name, column) ?? ''));
      if (row === undefined) continue;
      const mend = `Write the change, such as -1, or give the upgrade a keyword with set: { unit.${column}: ${typed(row, column)} }.`;
      const message = `upgrades.${row}.${column}: An upgrade's number is added to the unit's, and cannot replace it. ${mend}`;
      this.problems.add({ place: place(row, column), message });
    }
  }

  /** The columns that have a meaning. */
  private columns(name: TableName): Columns {
    const keywords = listOf(undefined, { doc: 'Special rules, such as Blast or Tough(3)' });
    if (name === 'weapons')
      return { range: orNone(number(0, { min: 0, doc: 'Inches. 0 or none is a melee weapon' })), keywords };
    const shared = {
      cost: number(0, { none: 0, doc: 'Points' }),
      faction: text(''),
      max: orNone(int(0, { min: 0, doc: 'The most that one force may take' })),
      weapons: listOf(undefined, { doc: 'Every model carries each. With 2x, the squad has two' }),
      keywords,
    };
    if (name === 'upgrades') return { ...shared, for: text('', { doc: 'Who may take it' }), replaces: listOf() };
    return {
      ...shared,
      models: orNone(int(1, { min: 1, max: 1000, doc: "The squad's size" })),
      wounds: orNone(int(1, { min: 1, doc: "Each model's wounds" })),
      move: orNone({ ...this.dice(), doc: 'Inches' }),
    };
  }

  private dice(): RollParam {
    const own = Object.entries(groupOf(this.data.faces)).map(([name, list]) => [name, itemsOf(list).map(numberOf)]);
    const faces = Object.fromEntries(own);
    return { kind: 'roll', default: '0', parse: (text) => formula(text, { faces }) };
  }

  private charts(): Params {
    const charts = this.root.members?.get('charts');
    if (charts?.written.isGiven && charts.members === undefined) charts.written.mustBe('a map of names to sheets');
    const read = [...(charts?.members ?? [])].map(([name, { written }]) => {
      const rows = readChart(written, this.hashes)?.rows ?? {};
      const columns = Object.keys(Object.values(rows)[0] ?? {}).map((heading) => [heading, orNone(number(0))]);
      return [name.replaceAll('.', ''), table(Object.fromEntries(columns) as Columns, rows)];
    });
    return Object.fromEntries(read);
  }

  /** Adds `forces` to the parameters, and gives the values of them all. */
  private withForces(params: Params): AnyValues {
    const given = this.data.forces;
    if (
      given != null &&
      (!isRecord(given) || Object.keys(given).length !== 2 || Object.keys(given).some((side) => side.includes('.')))
    ) {
      this.at('forces').report(
        'Give two sides, each with its army, as in { red: { Tank: 1 }, blue: { Tank: 1 } }. A name holds no dots.',
      );
      throw this.problems.toError();
    }
    const units = (params.units as TableParam).default;
    const some = Object.keys(units)
      .filter((name) => units[name].max !== 0)
      .slice(0, MOST_IN_DEFAULT_FORCE);
    const forces = (given ?? { red: some, blue: some }) as Record<string, unknown>;
    for (const [side, army] of Object.entries(forces)) {
      if (!Array.isArray(army) || !army.some((unit) => typeof unit === 'object')) continue;
      this.at('forces', side).report('Give names, as in [Tank, Tank], or counts with no dashes, as in { Tank: 2 }.');
      throw this.problems.toError();
    }
    const options = { upgrades: 'upgrades', min: 1 };
    const declare = (list: (side: string) => Army) =>
      Object.fromEntries(Object.keys(forces).map((side) => [side, force('units', list(side), options)]));
    const { values, problems } = resolveParams({ ...params, forces: declare(() => []) }, { forces });
    if (given != null && this.isLeftOver('forces') && problems.some(({ place }) => place[1] === 'forces')) {
      this.at('extends').warn(
        'The forces of the rulebook that this extends do not fit your units. Give forces of your own.',
      );
      this.data.forces = undefined;
      return this.withForces(params);
    }
    for (const { place, message } of problems) {
      this.at(...place.slice(1).map((key) => String(typeof key === 'number' ? key + 1 : key))).report(message);
    }
    if (problems.length > 0) throw this.problems.toError();
    if (given == null && !this.assumed.some(({ path }) => path[0] === 'forces')) {
      this.assumed.push({ path: ['forces'], value: `each side has one each of ${some.join(', ')}` });
    }
    const lists = values.forces as unknown as Record<string, string[]>;
    params.forces = declare((side) => {
      const random = randomOf(lists[side]);
      return random === undefined ? lists[side] : { random };
    });
    return values;
  }
}
