import type { AnyValues } from './game.ts';
import { unknownName } from './nearest.ts';
import { Draft, type Layer, type ParamProblem, type Place } from './param-draft.ts';
import { MAX_FORCE_SIZE, mostCopies, standIn } from './param-forces.ts';
import { readList } from './param-lists.ts';
import { ALL_ROWS } from './param-paths.ts';
import {
  deriveRow,
  type GameRow,
  type GameRows,
  type GameTable,
  labelsOf,
  nameOfParts,
  type Parts,
  takersOf,
} from './param-upgrades.ts';
import { checkScalar, looseKey, matchName, rollOf } from './param-values.ts';
import {
  type ForceParam,
  isParam,
  type ListParam,
  type Params,
  type RandomForce,
  type Scalar,
  type ScalarParam,
  type TableParam,
} from './params.ts';

/** Enough for a few bases, while the layers of thousands of variants come and go. */
const LAYERS_KEPT = 4;

/** A draft, and those that the latest layers made of it. */
interface Step {
  draft: Draft;
  next: Map<Layer, Step>;
}

const firstSteps = new WeakMap<Params, Step>();
const NO_PARAMS: Params = {};

/**
 * Lays each layer of settings over the defaults in turn. Keys may be paths or nested groups. The values are frozen,
 * since every game of a variant shares them, and mean nothing if there are problems.
 *
 * Calls that start with the same layers share that work, and every table and row that the later layers leave alone.
 * A layer is known by its identity, so it must not change once it has been given.
 */
export function resolveParams(
  params: Params = NO_PARAMS,
  ...layers: readonly Layer[]
): { values: AnyValues; problems: ParamProblem[] } {
  let step = firstSteps.get(params) ?? { draft: new Draft(params), next: new Map<Layer, Step>() };
  firstSteps.set(params, step);
  for (const [index, layer] of layers.entries()) {
    const { draft, next } = step;
    step = next.get(layer) ?? { draft: draft.with(layer, index), next: new Map() };
    next.delete(layer);
    next.set(layer, step);
    if (next.size > LAYERS_KEPT) next.delete(next.keys().next().value as Layer);
  }
  const draft = new Draft(step.draft);
  return { values: new Resolver(draft).group(params, '') as AnyValues, problems: draft.problems };
}

/** For settings that were checked before: a problem here is a fault of the caller's. */
export function valuesOf(params: Params | undefined, ...layers: readonly (Layer | undefined)[]): AnyValues {
  const { values, problems } = resolveParams(params, ...layers.filter((layer) => layer !== undefined));
  if (problems.length > 0) throw new Error(problems.map((problem) => problem.message).join('\n'));
  return values;
}

/** What was made of a shared table or row, and all else that went into it. */
const made = new WeakMap<object, { inputs: readonly unknown[]; result: unknown }>();

/** Turns a draft into what a game receives, and checks all that rests on more than one setting. */
class Resolver {
  private readonly draft: Draft;
  private readonly values = new Map<string, unknown>();
  /** By table, the rows that its forces have derived. */
  private readonly derived = new Map<string, Map<string, GameRow>>();
  /** One misspelling in many cells is one mistake. */
  private readonly unknown = new Set<string>();
  private faults = 0;

  constructor(draft: Draft) {
    this.draft = draft;
    const { declared } = draft;
    for (const [path, param] of declared) {
      if (param.kind === 'table') this.values.set(path, this.table(path, param));
      else if (param.kind !== 'force')
        this.values.set(path, this.scalar(param, path, draft.values.get(path) as Scalar));
    }
    for (const [path, param] of declared) if (param.kind === 'force') this.values.set(path, this.force(path, param));
    for (const [path, rows] of this.derived) {
      const own = this.values.get(path) as GameRows;
      const upgrades = [...declared.values()].map(
        (param) => 'upgrades' in param && this.values.get(`${param.upgrades}`),
      );
      const withDerived = () => ({ ...own, ...Object.fromEntries(rows) });
      this.values.set(path, this.shared(own, ['derived', ...rows.keys(), ...upgrades], withDerived));
    }
  }

  group(group: Params, prefix: string): unknown {
    const entries = Object.entries(group).map(([name, node]) => [
      name,
      isParam(node) ? this.values.get(prefix + name) : this.group(node, `${prefix}${name}.`),
    ]);
    return Object.freeze(Object.fromEntries(entries));
  }

  /** Makes it once for as long as its inputs stay the same. What has a fault is made again, to report that. */
  private shared<Result>(from: object, inputs: readonly unknown[], make: () => Result): Result {
    const known = made.get(from);
    const isSame = known?.inputs.length === inputs.length && known.inputs.every((input, at) => input === inputs[at]);
    if (isSame) return known.result as Result;
    const before = this.faults;
    const result = Object.freeze(make());
    if (this.faults === before) made.set(from, { inputs, result });
    return result;
  }

  private table(path: string, { columns }: TableParam): GameRows {
    const rows = this.draft.rows(path);
    const unread = Object.entries(columns).filter(([, { kind }]) => ['rowOf', 'list', 'roll'].includes(kind));
    if (unread.length === 0) {
      if (!Object.isFrozen(rows)) Object.values(rows).forEach(Object.freeze);
      return Object.freeze(rows);
    }
    const names = unread.map(([, column]) => 'table' in column && this.draft.spellings.get(`${column.table}`));
    const readRow = (name: string) => {
      const cells = unread.map(([key, column]) => [
        key,
        this.scalar(column, `${path}.${name}.${key}`, rows[name][key]),
      ]);
      return { ...rows[name], ...Object.fromEntries(cells) };
    };
    return this.shared(rows, names, () =>
      Object.fromEntries(Object.keys(rows).map((name) => [name, this.shared(rows[name], names, () => readRow(name))])),
    );
  }

  private scalar(param: ScalarParam, path: string, value: Scalar): unknown {
    if (param.kind === 'list') return this.list(param, path, String(value));
    if (param.kind === 'roll') {
      const { problem } = checkScalar(param, path, value);
      if (problem === undefined) return rollOf(param, String(value));
      this.faults++;
      return this.draft.report([], problem);
    }
    if (param.kind !== 'rowOf' || value === '') return value;
    const name = this.isTable(param.table) ? this.draft.knownRow(param.table, String(value)) : '';
    if (name === undefined) this.reportUnknown(path, String(value), param);
    return name ?? '';
  }

  private list(param: ListParam, path: string, text: string): unknown {
    const { table, names } = param;
    if (table === undefined && names === undefined) return readList(text).items;
    if (table !== undefined && !this.isTable(table)) return [];
    const { items, unknown } = readList(text, (written) => {
      if (table !== undefined) return this.draft.knownRow(table, written);
      return matchName(written, names ?? []) ?? names?.find((name) => looseKey(name) === looseKey(written));
    });
    for (const written of unknown) this.reportUnknown(path, written, param);
    return items;
  }

  private isTable(table: string): boolean {
    const isTable = this.draft.isTable(table);
    if (!isTable) this.faults++;
    return isTable;
  }

  private reportUnknown(path: string, written: string, { table, names }: Pick<ListParam, 'table' | 'names'>): void {
    this.faults++;
    const key = JSON.stringify([table ?? names, written.toLowerCase()]);
    if (this.unknown.has(key)) return;
    this.unknown.add(key);
    const place = this.draft.placeOf(path) ?? this.draft.placeOf(`${table}.${ALL_ROWS}`);
    const isDefault = place !== undefined && this.draft.placeOf(path) === undefined;
    if (isDefault) this.draft.report(place, `${path} is "${written}", which is no longer a row of ${table}.`);
    else if (table === undefined) this.draft.reportUnknown(place ?? [], `name in ${path}:`, written, () => names ?? []);
    else this.draft.rowName(table, written, place ?? []);
  }

  private gameTable(path: string): GameTable {
    const { columns } = this.draft.declared.get(path) as TableParam;
    return { path, columns, rows: this.values.get(path) as GameRows };
  }

  private force(path: string, force: ForceParam): readonly string[] {
    const { draft } = this;
    const place = draft.placeOf(path) ?? [];
    // A force that lost a misspelt unit is not also too small.
    const isFaulty =
      place.length > 0 && draft.problems.some((other) => place.every((key, i) => other.place[i] === key));
    if (isFaulty || !draft.isTable(force.table) || (force.upgrades && !draft.isTable(force.upgrades))) return [];
    const given = draft.values.get(path) as string[] | Partial<RandomForce>;
    if (!Array.isArray(given)) {
      const list = standIn(path, force, given, this.gameTable(force.table));
      return Object.freeze(typeof list === 'string' ? (draft.report(place, list) ?? []) : list);
    }

    const { min = 0, max = MAX_FORCE_SIZE } = force;
    if (given.length < min) draft.report(place, `${path} has ${given.length} units, but needs at least ${min}.`);
    if (given.length > max) draft.report(place, `${path} has ${given.length} units, but may have at most ${max}.`);
    const parts = this.partsByName(path, force, given);
    const fielded = given.flatMap((name) => parts.get(name) ?? []);
    const units = fielded.map(({ unit }) => unit);
    this.checkCopies(path, force.table, units);
    if (force.upgrades !== undefined) {
      const upgrades = fielded.flatMap((each) => each.upgrades);
      this.checkCopies(path, force.upgrades, upgrades);
      for (const each of parts.values()) if (each.upgrades.length > 0) this.derive(each, force, place);
    }
    return Object.freeze(fielded.map(nameOfParts));
  }

  /** Every name was known when it was set, so an unknown one is the game's own, or its row has since been removed. */
  private partsByName(path: string, force: ForceParam, given: readonly string[]): Map<string, Parts> {
    const { draft } = this;
    const removal = draft.placeOf(`${force.table}.${ALL_ROWS}`) ?? draft.placeOf(`${force.upgrades}.${ALL_ROWS}`);
    const reader = removal === undefined ? draft : new Draft(draft);
    const found = [...new Set(given)].map((name) => ({ name, parts: reader.partsIn(force, name, []) }));
    const lost = found.filter(({ parts }) => parts === undefined).map(({ name }) => name);
    if (removal !== undefined && lost.length > 0) {
      draft.report(
        removal,
        `${path} holds ${lost.join(', ')}, which this table lacks. Add to it, or give ${path} other units.`,
      );
    }
    return new Map(found.flatMap(({ name, parts }) => (parts === undefined ? [] : [[name, parts]])));
  }

  private checkCopies(path: string, table: string, names: readonly string[]): void {
    const counts = new Map<string, number>();
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const [name, count] of counts) {
      const limit = mostCopies(this.gameTable(table).rows[name]);
      const place = this.draft.placeOf(path) ?? this.draft.placeOf(`${table}.${name}.max`) ?? [];
      if (count > limit)
        this.draft.report(place, `${path} has ${count} of ${name}, but ${table}.${name}.max is ${limit}.`);
    }
  }

  private derive(parts: Parts, force: ForceParam, place: Place): void {
    const [units, upgrades] = [this.gameTable(force.table), this.gameTable(force.upgrades as string)];
    if (this.faults > 0) return;
    const row = deriveRow(parts, units, upgrades);
    if (typeof row === 'string') return this.draft.report(place, row + strayTaker(parts, units, upgrades));
    const rows = this.derived.get(force.table) ?? new Map<string, GameRow>();
    this.derived.set(force.table, rows.set(nameOfParts(parts), row));
  }
}

/** A word in an upgrade's `for` that fits no unit at all is likely the cause of its refusal. */
function strayTaker(parts: Parts, units: GameTable, upgrades: GameTable): string {
  const labels = new Map(Object.entries(units.rows).flatMap(([name, row]) => [...labelsOf(name, row)]));
  const stray = parts.upgrades
    .flatMap((name) => takersOf(upgrades.rows[name]))
    .find((name) => !labels.has(looseKey(name)));
  return stray === undefined ? '' : ` ${unknownName('unit, faction or keyword', stray, [...labels.values()])}`;
}
