import type { AnyValues } from './game.ts';
import { randomOf } from './param-forces.ts';
import { type GameRows, ownRows } from './param-upgrades.ts';
import { checkScalar, isNumberParam, isRecord, matchName, plainValue } from './param-values.ts';
import {
  blankRow,
  type ForceParam,
  int,
  isParam,
  number,
  type Param,
  type ParamOptions,
  type Params,
  type RandomForce,
  type Row,
  type Scalar,
  type ScalarParam,
  type TableParam,
  text,
} from './params.ts';

/** After a table's path, it lists all the table's rows, in order: any other is removed. */
export const ALL_ROWS = '*';

/** Parameters by path. A list replaces a force; an empty row adds it to its table. See also `ALL_ROWS`. */
export type Settings = Record<string, Scalar | string[] | Record<string, never> | { random: RandomForce }>;

export type Rows = Record<string, Row>;

/** Every declared parameter with its path, groups flattened. */
export function declaredParams(params: Params | undefined, prefix = ''): [path: string, param: Param][] {
  return Object.entries(params ?? {}).flatMap(([name, node]): [string, Param][] =>
    isParam(node) ? [[prefix + name, node]] : declaredParams(node, `${prefix}${name}.`),
  );
}

/** The value of a declared parameter, a row or a cell. A row's name may hold dots, and the longest that fits is taken. */
export function valueAt(values: unknown, path: string): unknown {
  if (typeof values !== 'object' || values === null) return undefined;
  const members = values as Record<string, unknown>;
  for (let end = path.length; end > 0; end = path.lastIndexOf('.', end - 1)) {
    const name = path.slice(0, end);
    if (name in members) return end === path.length ? members[name] : valueAt(members[name], path.slice(end + 1));
  }
  return undefined;
}

export interface ScalarAt {
  path: string;
  /** A cell has its column's declaration, and a force's count is a whole number. */
  param: ScalarParam;
  value: Scalar;
  within?: 'table' | 'force';
}

/** Everything that one value can be given to: plain parameters, cells of tables and counts in forces. */
export function scalarsOf(params: Params | undefined, values: AnyValues): ScalarAt[] {
  return declaredParams(params).flatMap(([path, param]): ScalarAt[] => {
    const value = valueAt(values, path);
    if (param.kind === 'force') return forceScalars(path, param, params, values);
    if (param.kind !== 'table') return [scalarAt(path, param, value)];
    const rows = value as GameRows;
    const columns = Object.entries(param.columns).map(([name, column]) => ({
      name,
      declared: { ...column, origin: column.origin ?? param.origin },
    }));
    return ownRows(rows).flatMap((row) =>
      columns.map(({ name, declared }) => {
        const origin = param.origins?.[row]?.[name];
        const cell = origin === undefined ? declared : { ...declared, origin };
        return { ...scalarAt(`${path}.${row}.${name}`, cell, rows[row][name]), within: 'table' };
      }),
    );
  });
}

/** Studies move numbers. Where a number or text may stand, it counts as whichever it is now, and may become either. */
function scalarAt(path: string, param: ScalarParam, resolved: unknown): ScalarAt {
  const plain = plainValue(resolved);
  const value = param.kind === 'roll' && /^\d+$/.test(String(plain)) ? Number(plain) : plain;
  const isNumber = typeof value === 'number';
  const mayBeEither = param.kind === 'roll' || param.kind === 'text' || isNumberParam(param);
  if (!mayBeEither || isNumber === isNumberParam(param)) return { path, param, value };
  const options = {
    doc: param.doc,
    origin: param.origin,
    read: param.read ?? ((given) => checkScalar(param, 'it', given)),
  } satisfies ParamOptions;
  if (!isNumber) return { path, param: text(String(value), options), value };
  return {
    path,
    param: (Number.isInteger(value) ? int : number)(value, { ...options, ...(param.kind === 'roll' && { min: 0 }) }),
    value,
  };
}

function forceScalars(path: string, force: ForceParam, params: Params | undefined, values: AnyValues): ScalarAt[] {
  const list = valueAt(values, path) as string[];
  const random = randomOf(list);
  if (random !== undefined) {
    const { columns } = valueAt(params, force.table) as TableParam;
    const isWhole = columns[matchName('cost', Object.keys(columns)) as string].kind === 'int';
    const points = (isWhole && Number.isInteger(random.points) ? int : number)(random.points, { min: 0 });
    return [
      { path: `${path}.random.points`, param: points, value: random.points },
      { path: `${path}.random.faction`, param: text(''), value: random.faction ?? '' },
    ];
  }
  return [...new Set([...ownRows(valueAt(values, force.table) as GameRows), ...list])].map((name) => ({
    path: `${path}.${name}`,
    param: int(force.default.filter((unit) => unit === name).length, { min: 0, origin: force.origin }),
    value: list.filter((unit) => unit === name).length,
    within: 'force',
  }));
}

/**
 * The fewest settings that turn `from`, or else the defaults, into `values`. They may be laid over the settings of
 * `from`, or merged with them key by key.
 */
export function changedSettings(params: Params | undefined, values: AnyValues, from?: AnyValues): Settings {
  const settings: Settings = {};
  for (const [path, param] of declaredParams(params)) {
    const value = valueAt(values, path);
    const start = from === undefined ? param.default : valueAt(from, path);
    if (param.kind === 'table') {
      if (value !== start) addChangedRows(settings, path, param, value as GameRows, start as GameRows);
    } else if (param.kind === 'force') {
      const before = (from === undefined ? param.random : randomOf(start)) ?? start;
      const random = randomOf(value);
      const isSame = isRecord(before)
        ? before.points === random?.points && (before.faction || undefined) === random?.faction
        : random === undefined && JSON.stringify(value) === JSON.stringify(before);
      if (!isSame) settings[path] = random === undefined ? (value as string[]) : { random };
    } else if (plainValue(value) !== plainValue(start)) settings[path] = plainValue(value);
  }
  return settings;
}

function addChangedRows(settings: Settings, path: string, table: TableParam, rows: GameRows, start: GameRows): void {
  const [names, before] = [ownRows(rows), ownRows(start)];
  const follows = (all: string[], first: string[]) => String(addedTo(first, all)) === String(all);
  const isSameRows = names.length === before.length && names.every((name, index) => name === before[index]);
  // Once the rows have been listed, a merged setting that added another would be taken for a leftover.
  if (!isSameRows && !(follows(names, before) && follows(before, Object.keys(table.default)))) {
    settings[`${path}.${ALL_ROWS}`] = names;
  }
  const blank = blankRow(table.columns);
  for (const name of names) {
    const isNew = !Object.hasOwn(start, name);
    if (!isNew && rows[name] === start[name]) continue;
    if (isNew) settings[`${path}.${name}`] = {};
    // A row of the game's own that comes back would start blank in a layer, but not in merged settings.
    const isBack = isNew && Object.hasOwn(table.default, name);
    for (const column of Object.keys(table.columns)) {
      const cell = plainValue(rows[name][column]);
      if (isBack || cell !== plainValue((isNew ? blank : start[name])[column])) {
        settings[`${path}.${name}.${column}`] = cell;
      }
    }
  }
}

/** The order of a table's rows once `more` are added. An object puts names that are whole numbers first. */
function addedTo(names: readonly string[], more: readonly string[]): string[] {
  return Object.keys(Object.fromEntries([...names, ...more].map((name) => [name, true])));
}
