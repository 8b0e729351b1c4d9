import type { AnyValues } from './game.ts';
import { blankRow, int, isParam, type Param, type Params, type Row, type Scalar, type ScalarParam } from './params.ts';

/** Parameters by path. A list replaces a force; an empty row adds it to its table. */
export type Settings = Record<string, Scalar | string[] | Record<string, never>>;

export type Rows = Record<string, Row>;

/** Every declared parameter with its path, groups flattened. */
export function declaredParams(params: Params | undefined, prefix = ''): [path: string, param: Param][] {
  return Object.entries(params ?? {}).flatMap(([name, node]): [string, Param][] =>
    isParam(node) ? [[prefix + name, node]] : declaredParams(node, `${prefix}${name}.`),
  );
}

/** The value of a declared parameter, a row or a cell. */
export function valueAt(values: unknown, path: string): unknown {
  return path.split('.').reduce((node, name) => (node as Record<string, unknown> | undefined)?.[name], values);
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
    if (param.kind === 'table') {
      return Object.entries(value as Rows).flatMap(([name, row]) =>
        Object.entries(param.columns).map(([column, declared]) => ({
          path: `${path}.${name}.${column}`,
          param: { ...declared, origin: declared.origin ?? param.origin },
          value: row[column],
          within: 'table',
        })),
      );
    }
    if (param.kind !== 'force') return [{ path, param, value: value as Scalar }];
    return Object.keys(valueAt(values, param.table) as Rows).map((name) => ({
      path: `${path}.${name}`,
      param: int(param.default.filter((unit) => unit === name).length, { min: 0, origin: param.origin }),
      value: (value as string[]).filter((unit) => unit === name).length,
      within: 'force',
    }));
  });
}

/** The fewest settings that turn `from`, or else the defaults, into `values`. */
export function changedSettings(params: Params | undefined, values: AnyValues, from?: AnyValues): Settings {
  const settings: Settings = {};
  for (const [path, param] of declaredParams(params)) {
    const value = valueAt(values, path);
    const start = from === undefined ? param.default : valueAt(from, path);
    if (param.kind !== 'table') {
      if (JSON.stringify(value) !== JSON.stringify(start)) settings[path] = value as Scalar | string[];
      continue;
    }
    for (const [name, row] of Object.entries(value as Rows)) {
      const isNew = !Object.hasOwn(start as Rows, name);
      if (isNew) settings[`${path}.${name}`] = {};
      const before = isNew ? blankRow(param.columns) : (start as Rows)[name];
      for (const column of Object.keys(param.columns)) {
        if (row[column] !== before[column]) settings[`${path}.${name}.${column}`] = row[column];
      }
    }
  }
  return settings;
}
