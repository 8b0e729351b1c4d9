import type { AnyValues } from './game.ts';
import { unknownName } from './nearest.ts';
import { declaredParams, type Rows } from './param-paths.ts';
import { checkScalar, isRecord, matchName, showValue } from './param-values.ts';
import { blankRow, type ForceParam, isParam, type Param, type Params, type TableParam } from './params.ts';

export const MAX_FORCE_SIZE = 10_000;
export const MAX_TABLE_ROWS = 10_000;
/** Nobody reads further, and the search for the nearest row of a long table is slow. */
const MOST_HINTS = 100;

/** Where a value was given: the index of its layer, then its keys as they were written. */
export type Place = readonly (string | number)[];

export interface ParamProblem {
  /** Empty when the game's own defaults are at fault. */
  place: Place;
  message: string;
}

interface Given {
  path: string;
  /** The rest of the path inside a table or force. */
  rest: string[];
  value: unknown;
  place: Place;
}

/**
 * Lays each layer of settings over the defaults in turn. Keys may be paths or nested groups. The values are frozen,
 * since every game of a variant shares them, and mean nothing if there are problems.
 */
export function resolveParams(
  params: Params | undefined,
  ...layers: readonly Readonly<Record<string, unknown>>[]
): { values: AnyValues; problems: ParamProblem[] } {
  const draft = new Draft(params ?? {});
  layers.forEach((layer, index) => {
    draft.lay(layer, [index]);
  });
  draft.checkReferences();
  return { values: draft.freeze(params ?? {}, '') as AnyValues, problems: draft.problems };
}

/** For settings that were checked before: a problem here is a fault of the caller's. */
export function valuesOf(params: Params | undefined, settings: Readonly<Record<string, unknown>> = {}): AnyValues {
  const { values, problems } = resolveParams(params, settings);
  if (problems.length > 0) throw new Error(problems.map((problem) => problem.message).join('\n'));
  return values;
}

class Draft {
  readonly problems: ParamProblem[] = [];
  private readonly declared: Map<string, Param>;
  private readonly values = new Map<string, unknown>();
  private readonly places = new Map<string, Place>();
  /** Each table's row names by their lower case, since searching a long table for every cell is slow. */
  private readonly spellings = new Map<string, Map<string, string>>();

  constructor(params: Params) {
    this.declared = new Map(declaredParams(params));
    for (const [path, param] of this.declared) {
      const rows = param.kind === 'table' && Object.entries(param.default).map(([name, row]) => [name, { ...row }]);
      this.values.set(path, rows ? Object.fromEntries(rows) : param.default);
      if (rows)
        this.spellings.set(
          path,
          new Map(
            Object.keys(param.default)
              .reverse()
              .map((name) => [name.toLowerCase(), name]),
          ),
        );
    }
  }

  lay(layer: Readonly<Record<string, unknown>>, place: Place): void {
    // A force may name a row that the same layer adds, and a path refines a whole, wherever each is written.
    const rank = ({ path, rest }: Given) => (this.declared.get(path)?.kind === 'force' ? 3 : 0) + rest.length;
    for (const given of this.flatten(layer, '', place).sort((a, b) => rank(a) - rank(b))) this.set(given);
  }

  checkReferences(): void {
    for (const [path, param] of this.declared) {
      if (param.kind === 'force') this.checkForce(path, param);
      if (param.kind === 'rowOf') this.values.set(path, this.reference(param.table, this.values.get(path), path));
      if (param.kind !== 'table') continue;
      for (const [column, declared] of Object.entries(param.columns)) {
        if (declared.kind !== 'rowOf') continue;
        for (const [name, row] of Object.entries(this.rows(path))) {
          row[column] = this.reference(declared.table, row[column], `${path}.${name}.${column}`);
        }
      }
    }
  }

  freeze(group: Params, prefix: string): unknown {
    const entries = Object.entries(group).map(([name, node]) => {
      if (!isParam(node)) return [name, this.freeze(node, `${prefix}${name}.`)];
      const value = this.values.get(prefix + name);
      if (node.kind === 'table') Object.values(value as Rows).forEach(Object.freeze);
      return [name, Object.freeze(value)];
    });
    return Object.freeze(Object.fromEntries(entries));
  }

  private flatten(group: Readonly<Record<string, unknown>>, prefix: string, at: Place): Given[] {
    const paths = [...this.declared.keys()];
    return Object.entries(group).flatMap(([key, value]): Given[] => {
      const full = prefix + key;
      const place = [...at, key];
      const path = paths.find((candidate) => full === candidate || full.startsWith(`${candidate}.`));
      if (path !== undefined) return [{ path, rest: full.slice(path.length).split('.').slice(1), value, place }];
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
    const depth = param.kind === 'table' ? 2 : param.kind === 'force' ? 1 : 0;
    this.places.set(path, place);
    if (rest.length > depth) {
      this.report(
        place,
        unknownName('parameter', [path, ...rest].join('.'), [[path, ...rest.slice(0, depth)].join('.')]),
      );
    } else if (param.kind === 'table') this.setInTable(param, given);
    else if (param.kind === 'force') this.setForce(param, given);
    else {
      const checked = checkScalar(param, path, value);
      if (checked.problem === undefined) this.values.set(path, checked.value);
      else this.report(place, checked.problem);
    }
  }

  private setInTable(table: TableParam, { path, rest: [name, column], value, place }: Given): void {
    if (column !== undefined) {
      // A path to one cell never adds a row: a misspelt name would pass unnoticed.
      const known = this.rowName(path, name, place);
      if (known !== undefined) this.setCell(table, path, known, column, value, place);
    } else if (name !== undefined) this.setRow(table, path, name, value, place);
    else if (!isRecord(value)) this.report(place, `${path} must be rows by name, not ${showValue(value)}.`);
    else for (const [row, cells] of Object.entries(value)) this.setRow(table, path, row, cells, [...place, row]);
  }

  private setRow(table: TableParam, path: string, written: string, cells: unknown, place: Place): void {
    const rows = this.rows(path);
    const name = this.knownRow(path, written) ?? written.trim();
    const spellings = this.spellings.get(path) as Map<string, string>;
    if (name === '' || name.includes('.') || name === '__proto__') {
      this.report(place, `"${written}" cannot name a row of ${path}: a name is not empty and holds no dots.`);
    } else if (cells !== null && !isRecord(cells)) {
      this.report(place, `${path}.${name} must be cells by column, not ${showValue(cells)}.`);
    } else if (!Object.hasOwn(rows, name) && spellings.size >= MAX_TABLE_ROWS) {
      this.report(place.slice(0, 2), `${path} has more than ${MAX_TABLE_ROWS} rows.`);
    } else {
      if (!Object.hasOwn(rows, name)) rows[name] = blankRow(table.columns);
      spellings.set(name.toLowerCase(), name);
      for (const [column, cell] of Object.entries(cells ?? {})) {
        this.setCell(table, path, name, column, cell, [...place, column]);
      }
    }
  }

  private setCell(table: TableParam, path: string, row: string, written: string, value: unknown, place: Place): void {
    const columns = Object.keys(table.columns);
    const column = matchName(written, columns);
    if (column === undefined) return this.report(place, unknownName(`column of ${path}:`, written, columns));
    const cell = `${path}.${row}.${column}`;
    const checked = checkScalar(table.columns[column], cell, value);
    this.places.set(cell, place);
    if (checked.problem === undefined) this.rows(path)[row][column] = checked.value;
    else this.report(place, checked.problem);
  }

  private setForce(force: ForceParam, { path, rest: [unit], value, place }: Given): void {
    let units: string[] = [];
    if (unit !== undefined) units = this.withCount(force, path, this.values.get(path) as string[], unit, value, place);
    else if (Array.isArray(value)) {
      units = value.flatMap((name, index) => this.rowName(force.table, String(name), [...place, index], 'unit') ?? []);
    } else if (isRecord(value)) {
      for (const [name, count] of Object.entries(value)) {
        units = this.withCount(force, path, units, name, count, [...place, name]);
      }
    } else return this.report(place, `${path} must be a list of units or counts by name, not ${showValue(value)}.`);
    this.values.set(path, units);
  }

  /** Keeps the order of the rest: extra copies join at the end, and surplus ones leave from it. */
  private withCount(force: ForceParam, path: string, units: string[], written: string, count: unknown, place: Place) {
    const name = this.rowName(force.table, written, place, 'unit');
    if (name === undefined) return units;
    const checked = checkScalar({ kind: 'int', default: 0, min: 0, max: MAX_FORCE_SIZE }, `${path}.${name}`, count);
    if (checked.problem !== undefined) {
      this.report(place, checked.problem);
      return units;
    }
    let wanted = checked.value as number;
    const kept = units.filter((unit) => unit !== name || wanted-- > 0);
    return kept.concat(new Array<string>(Math.max(0, wanted)).fill(name));
  }

  private checkForce(path: string, { table, min = 0, max = MAX_FORCE_SIZE }: ForceParam): void {
    const place = this.places.get(path) ?? [];
    // A force that lost a misspelt unit is not also too small.
    const isFaulty =
      place.length > 0 && this.problems.some((problem) => place.every((key, i) => problem.place[i] === key));
    if (isFaulty) return;
    const units = this.values.get(path) as string[];
    if (units.length < min) this.report(place, `${path} has ${units.length} units, but needs at least ${min}.`);
    if (units.length > max) this.report(place, `${path} has ${units.length} units, but may have at most ${max}.`);
    for (const name of new Set(units)) {
      const known = this.rowName(table, name, place, 'unit');
      const limit = known === undefined ? undefined : this.rows(table)[known].max;
      const count = units.filter((unit) => unit === name).length;
      if (typeof limit === 'number' && count > limit) {
        const at = this.places.get(path) ?? this.places.get(`${table}.${name}.max`) ?? [];
        this.report(at, `${path} has ${count} of ${name}, but ${table}.${name}.max is ${limit}.`);
      }
    }
  }

  private reference(table: string, name: unknown, path: string): string {
    return name === '' ? '' : (this.rowName(table, String(name), this.places.get(path) ?? []) ?? '');
  }

  private rowName(table: string, written: string, place: Place, what = `row of ${table}:`): string | undefined {
    if (this.declared.get(table)?.kind !== 'table') {
      const tables = [...this.declared].filter(([, param]) => param.kind === 'table').map(([path]) => path);
      this.report([], unknownName('table', table, tables));
      return undefined;
    }
    const name = this.knownRow(table, written);
    if (name !== undefined) return name;
    if (this.problems.length > MOST_HINTS) this.report(place, `Unknown ${what} "${written}".`);
    else this.report(place, unknownName(what, written, Object.keys(this.rows(table))));
    return undefined;
  }

  private knownRow(table: string, written: string): string | undefined {
    if (Object.hasOwn(this.rows(table), written)) return written;
    return this.spellings.get(table)?.get(written.trim().toLowerCase());
  }

  private rows(table: string): Rows {
    return this.values.get(table) as Rows;
  }

  private report(place: Place, message: string): void {
    this.problems.push({ place, message });
  }
}
