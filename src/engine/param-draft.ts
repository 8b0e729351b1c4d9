import { unknownName } from './nearest.ts';
import { MAX_FORCE_SIZE } from './param-forces.ts';
import { ALL_ROWS, declaredParams, type Rows } from './param-paths.ts';
import { nameOfParts, type Parts, splitParts } from './param-upgrades.ts';
import { checkScalar, isRecord, matchName, showValue } from './param-values.ts';
import {
  blankRow,
  type ForceParam,
  int,
  number,
  type Param,
  type Params,
  type RandomForce,
  type TableParam,
  text,
} from './params.ts';

export const MAX_TABLE_ROWS = 10_000;
/** Nobody reads further, and the search for the nearest row of a long table is slow. */
const MOST_HINTS = 100;
const RANDOM_KEYS = { points: number(0, { min: 0 }), faction: text('') };

export type Layer = Readonly<Record<string, unknown>>;

/** Where a value was given: the index of its layer, then its keys as they were written. */
export type Place = readonly (string | number)[];

export interface ParamProblem {
  /** Empty when the game's own defaults are at fault. */
  place: Place;
  message: string;
}

interface Given {
  path: string;
  /** The rest of the path inside a table or force, which may hold the dots of a name. */
  rest?: string;
  value: unknown;
  place: Place;
}

/** The parameters after some layers, as plain settings. It shares with the draft before it all that it did not change. */
export class Draft {
  readonly problems: ParamProblem[];
  readonly declared: ReadonlyMap<string, Param>;
  /** A force is a list, or what has been said of a random one. */
  readonly values: Map<string, unknown>;
  /** Each table's row names by their lower case, since searching a long table for every cell is slow. */
  readonly spellings: Map<string, Map<string, string>>;
  private readonly before: Draft | undefined;
  private readonly places = new Map<string, Place>();
  /** The tables, rows and spellings that this draft has copied, and so may change. */
  private readonly copies = new Set<object>();
  /** The tables whose rows this draft's layer lists. */
  private readonly listed = new Set<string>();

  constructor(start: Params | Draft) {
    this.before = start instanceof Draft ? start : undefined;
    this.declared = start instanceof Draft ? start.declared : new Map(declaredParams(start));
    this.problems = [...(this.before?.problems ?? [])];
    this.values = new Map(this.before?.values);
    this.spellings = new Map(this.before?.spellings);
    if (this.before !== undefined) return;
    for (const [path, param] of this.declared) {
      this.values.set(path, (param.kind === 'force' && param.random) || param.default);
      if (param.kind !== 'table') continue;
      const rows = Object.entries(param.default).map(([name, row]) => [name, { ...row }]);
      this.setRows(path, Object.fromEntries(rows));
    }
  }

  /** A new draft, with this layer laid over it. */
  with(layer: Layer, index: number): Draft {
    const next = new Draft(this);
    // A force may name a row that the same layer adds, and a path refines a whole, wherever each is written.
    const rank = ({ path, rest, value }: Given) => {
      const depth = rest === undefined ? 1 : rest === ALL_ROWS ? 0 : isRecord(value) || !rest.includes('.') ? 2 : 3;
      return (this.declared.get(path)?.kind === 'force' ? 4 : 0) + depth;
    };
    for (const given of next.flatten(layer, '', [index]).sort((a, b) => rank(a) - rank(b))) next.set(given);
    next.copies.clear();
    return next;
  }

  /** Where a parameter or a cell was last set. */
  placeOf(path: string): Place | undefined {
    return this.places.get(path) ?? this.before?.placeOf(path);
  }

  rows(table: string): Rows {
    return this.values.get(table) as Rows;
  }

  knownRow(table: string, written: string): string | undefined {
    if (Object.hasOwn(this.rows(table), written)) return written;
    return this.spellings.get(table)?.get(written.trim().toLowerCase());
  }

  rowName(table: string, written: string, place: Place, what = `row of ${table}:`): string | undefined {
    if (!this.isTable(table)) return undefined;
    const name = this.knownRow(table, written);
    if (name === undefined) this.reportUnknown(place, what, written, () => Object.keys(this.rows(table)));
    return name;
  }

  /** The unit and upgrades that a force means by this name. */
  partsIn({ table, upgrades }: ForceParam, written: string, place: Place): Parts | undefined {
    if (upgrades === undefined || !this.isTable(table) || this.knownRow(table, written) !== undefined) {
      const unit = this.rowName(table, written, place, 'unit');
      return unit === undefined ? undefined : { unit, upgrades: [] };
    }
    if (!this.isTable(upgrades)) return undefined;
    const parts = splitParts(written, (name, isUnit) => this.knownRow(isUnit ? table : upgrades, name));
    const unit = this.rowName(table, parts.unit, place, 'unit');
    const added = parts.upgrades.flatMap((name) => this.rowName(upgrades, name, place, 'upgrade') ?? []);
    if (unit === undefined || added.length < parts.upgrades.length) return undefined;
    // In the table's order, so that one set of upgrades has one name.
    const order = Object.keys(this.rows(upgrades));
    return { unit, upgrades: added.sort((a, b) => order.indexOf(a) - order.indexOf(b)) };
  }

  isTable(table: string): boolean {
    if (this.declared.get(table)?.kind === 'table') return true;
    const tables = [...this.declared].filter(([, param]) => param.kind === 'table').map(([path]) => path);
    const message = unknownName('table', table, tables);
    if (!this.problems.some((problem) => problem.message === message)) this.report([], message);
    return false;
  }

  report(place: Place, message: string): undefined {
    this.problems.push({ place, message });
  }

  reportUnknown(place: Place, what: string, written: string, names: () => readonly string[]): void {
    const isHinted = this.problems.length <= MOST_HINTS;
    this.report(place, isHinted ? unknownName(what, written, names()) : `Unknown ${what} "${written}".`);
  }

  private flatten(group: Layer, prefix: string, at: Place): Given[] {
    const paths = [...this.declared.keys()];
    return Object.entries(group).flatMap(([key, value]): Given[] => {
      const full = prefix + key;
      const place = [...at, key];
      const path = paths.find((candidate) => full === candidate || full.startsWith(`${candidate}.`));
      if (path !== undefined)
        return [{ path, rest: full === path ? undefined : full.slice(path.length + 1), value, place }];
      const members = paths.filter((candidate) => candidate.startsWith(`${full}.`));
      if (members.length > 0 && isRecord(value)) return this.flatten(value, `${full}.`, place);
      if (members.length > 0) this.report(place, `${full} is a group. Set one of: ${members.join(', ')}.`);
      else this.report(place, unknownName('parameter', full, this.pathsLike(full)));
      return [];
    });
  }

  /** Declared paths, with those of tables and forces lengthened to match, so that `unit.tank.cost` finds its like. */
  private pathsLike(wrong: string): string[] {
    return [...this.declared].map(([path, { kind }]) => {
      const rest = kind === 'table' || kind === 'force' ? wrong.split('.').slice(path.split('.').length) : [];
      return [path, ...rest].join('.');
    });
  }

  private set(given: Given): void {
    const { path, rest, value, place } = given;
    const param = this.declared.get(path) as Param;
    this.places.set(path, place);
    if (param.kind === 'table') this.setInTable(param, given);
    else if (param.kind === 'force') this.setForce(param, given);
    else if (rest !== undefined) this.report(place, unknownName('parameter', `${path}.${rest}`, [path]));
    else {
      const checked = checkScalar(param, path, value);
      if (checked.problem === undefined) this.values.set(path, checked.value);
      else this.report(place, checked.problem);
    }
  }

  private setInTable(table: TableParam, { path, rest, value, place }: Given): void {
    if (rest === ALL_ROWS) return this.listRows(table, path, value, place);
    if (rest === undefined) {
      if (!isRecord(value)) return this.report(place, `${path} must be rows by name, not ${showValue(value)}.`);
      for (const [row, cells] of Object.entries(value)) this.setRow(table, path, row, cells, [...place, row]);
      return;
    }
    const dot = rest.lastIndexOf('.');
    const [name, column] = [rest.slice(0, dot), rest.slice(dot + 1)];
    const isColumn = matchName(column, Object.keys(table.columns)) !== undefined;
    const known = dot < 0 ? undefined : this.knownRow(path, name);
    const isCell = known !== undefined && isColumn;
    const isRow = this.knownRow(path, rest) !== undefined;
    if (
      dot < 0 ||
      (isRecord(value) ? isRow || !isCell : !isCell && (isRow || (value === null && !isColumn && !known)))
    ) {
      this.setRow(table, path, rest, value, place);
    } else if (known !== undefined) this.setCell(table, path, known, column, value, place);
    // A path to one cell never adds a row: a misspelt name would pass unnoticed.
    else if (!this.listed.has(path)) this.reportCell(table, path, rest, place);
  }

  private reportCell(table: TableParam, path: string, rest: string, place: Place): void {
    const [row, column, ...more] = rest.split('.');
    const isTooLong = more.length > 0 && this.knownRow(path, row) && matchName(column, Object.keys(table.columns));
    if (isTooLong) this.report(place, unknownName('parameter', `${path}.${rest}`, [`${path}.${row}.${column}`]));
    else this.rowName(path, rest.slice(0, rest.lastIndexOf('.')), place);
  }

  /** Merged settings may still speak of the rows that this removes, so the rest of the layer passes over those. */
  private listRows(table: TableParam, path: string, names: unknown, place: Place): void {
    if (!Array.isArray(names) || !names.every((name) => typeof name === 'string')) {
      return this.report(place, `${path}.${ALL_ROWS} must be a list of all the rows' names, not ${showValue(names)}.`);
    }
    if (names.length > MAX_TABLE_ROWS) return this.report(place, `${path} has more than ${MAX_TABLE_ROWS} rows.`);
    const before = this.rows(path);
    const rows = names
      .filter((name) => this.isName(path, name, [...place, name]))
      .map((name) => [name, Object.hasOwn(before, name) ? before[name] : blankRow(table.columns)]);
    this.setRows(path, Object.fromEntries(rows));
    this.places.set(`${path}.${ALL_ROWS}`, place);
    this.listed.add(path);
  }

  private setRows(path: string, rows: Rows): void {
    const names = Object.keys(rows).reverse();
    this.values.set(path, rows);
    this.spellings.set(path, new Map(names.map((name) => [name.toLowerCase(), name])));
  }

  private isName(path: string, name: string, place: Place): boolean {
    const isName = !['', ALL_ROWS, '__proto__'].includes(name.trim());
    if (!isName) this.report(place, `"${name}" cannot name a row of ${path}.`);
    return isName;
  }

  private setRow(table: TableParam, path: string, written: string, cells: unknown, place: Place): void {
    const known = this.knownRow(path, written);
    const name = known ?? written.trim();
    if (known === undefined && (this.listed.has(path) || !this.isName(path, written, place))) return;
    if (cells !== null && !isRecord(cells)) {
      return this.report(place, `${path}.${name} must be cells by column, not ${showValue(cells)}.`);
    }
    if (known === undefined) {
      const spellings = this.copy(this.spellings.get(path) as Map<string, string>, (shared) => new Map(shared));
      if (spellings.size >= MAX_TABLE_ROWS) {
        return this.report(place.slice(0, 2), `${path} has more than ${MAX_TABLE_ROWS} rows.`);
      }
      this.spellings.set(path, spellings.set(name.toLowerCase(), name));
      this.changeableRows(path)[name] = blankRow(table.columns);
    }
    for (const [column, cell] of Object.entries(cells ?? {})) {
      this.setCell(table, path, name, column, cell, [...place, column]);
    }
  }

  private setCell(table: TableParam, path: string, row: string, written: string, value: unknown, place: Place): void {
    const columns = Object.keys(table.columns);
    const column = matchName(written, columns);
    if (column === undefined) return this.report(place, unknownName(`column of ${path}:`, written, columns));
    const cell = `${path}.${row}.${column}`;
    const checked = checkScalar(table.columns[column], cell, value);
    this.places.set(cell, place);
    if (checked.problem !== undefined) return this.report(place, checked.problem);
    if (Object.is(this.rows(path)[row][column], checked.value)) return;
    const rows = this.changeableRows(path);
    rows[row] = this.copy(rows[row], (shared) => ({ ...shared }));
    rows[row][column] = checked.value;
  }

  private changeableRows(path: string): Rows {
    const rows = this.copy(this.rows(path), (shared) => ({ ...shared }));
    this.values.set(path, rows);
    return rows;
  }

  private copy<Part extends object>(part: Part, copy: (shared: Part) => Part): Part {
    const own = this.copies.has(part) ? part : copy(part);
    this.copies.add(own);
    return own;
  }

  private setForce(force: ForceParam, { path, rest, value, place }: Given): void {
    const now = this.values.get(path) as string[] | Partial<RandomForce>;
    const randomKey = /^random\.([^.]*)$/.exec(rest ?? '')?.[1];
    const refined = Array.isArray(now) ? {} : now;
    const isUnit = (name: string) => this.spellings.has(force.table) && this.knownRow(force.table, name) !== undefined;
    if (randomKey !== undefined && !isUnit(rest as string))
      this.setRandom(path, refined, { [randomKey]: value }, () => place);
    else if (rest === 'random' && (isRecord(value) || !isUnit(rest))) {
      this.setRandom(path, refined, value, (key) => [...place, ...key]);
    } else if (rest !== undefined) {
      if (Array.isArray(now)) this.values.set(path, this.withCount(force, path, now, rest, value, place));
      else this.report(place, `${path} is a random force, so it has no count of ${rest}. Give it a whole list.`);
    } else if (Array.isArray(value)) {
      const parts = value.flatMap((name, index) => this.partsIn(force, String(name), [...place, index]) ?? []);
      this.values.set(path, parts.map(nameOfParts));
    } else if (!isRecord(value)) {
      this.report(place, `${path} must be a list of units or counts by name, not ${showValue(value)}.`);
    } else if (isRecord(value.random) || (value.random !== undefined && !isUnit('random'))) {
      const other = Object.keys(value).find((key) => key !== 'random');
      if (other === undefined) this.setRandom(path, {}, value.random, (key) => [...place, 'random', ...key]);
      else
        this.report([...place, other], `${path} is either random or a list, so "${other}" cannot stand beside random.`);
    } else {
      let units: string[] = [];
      for (const [name, count] of Object.entries(value)) {
        units = this.withCount(force, path, units, name, count, [...place, name]);
      }
      this.values.set(path, units);
    }
  }

  private setRandom(path: string, before: object, given: unknown, placeOf: (key: string[]) => Place): void {
    if (!isRecord(given)) {
      return this.report(placeOf([]), `${path}.random must be a map such as { points: 500 }, not ${showValue(given)}.`);
    }
    const random: Record<string, unknown> = { ...before };
    for (const [key, value] of Object.entries(given)) {
      const checked =
        key === 'points' || key === 'faction'
          ? checkScalar(RANDOM_KEYS[key], `${path}.random.${key}`, value ?? '')
          : { problem: unknownName(`key of ${path}.random:`, key, Object.keys(RANDOM_KEYS)) };
      if (checked.problem === undefined) random[key] = checked.value;
      else this.report(placeOf([key]), checked.problem);
    }
    this.values.set(path, random);
  }

  /** Keeps the order of the rest: extra copies join at the end, and surplus ones leave from it. */
  private withCount(force: ForceParam, path: string, units: string[], written: string, count: unknown, place: Place) {
    const parts = this.partsIn(force, written, place);
    if (parts === undefined) return units;
    const name = nameOfParts(parts);
    const checked = checkScalar(int(0, { min: 0, max: MAX_FORCE_SIZE }), `${path}.${name}`, count);
    if (checked.problem !== undefined) return this.report(place, checked.problem) ?? units;
    // The game's own list may spell a unit with upgrades in another way.
    const spelt = (unit: string) => {
      const known = unit.includes('+') ? new Draft(this).partsIn(force, unit, place) : undefined;
      return known === undefined ? unit : nameOfParts(known);
    };
    let wanted = checked.value as number;
    const kept = (units === force.default ? units.map(spelt) : units).filter((unit) => unit !== name || wanted-- > 0);
    return kept.concat(new Array<string>(Math.max(0, wanted)).fill(name));
  }
}
