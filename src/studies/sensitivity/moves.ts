// Which parameters a sensitivity study moves, and where to.

import { unknownName } from '../../engine/nearest.ts';
import { declaredParams, type Rows, type ScalarAt, scalarsOf, valueAt } from '../../engine/param-paths.ts';
import { matchName } from '../../engine/param-values.ts';
import type { NumberParam, Origin, Scalar } from '../../engine/params.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import type { Skipped } from '../common/keys.ts';

/** One parameter given another value. */
export interface Move {
  path: string;
  origin?: Origin;
  from: Scalar;
  to: Scalar;
}

interface Chosen {
  scalars: ScalarAt[];
  leftOut: Skipped[];
}

/** How far a number is moved, as a share of its value. */
const SHIFT = 0.2;
/** A larger table is moved only when named: a whole army list would take hours, and widen every other interval. */
const MOST_CELLS = 30;

/** Forces are left out: which armies meet is the question put to the rules, and no rule itself. */
export function doubtfulScalars(written: Written, { game, values }: CheckedVariant): Chosen | undefined {
  const doubtful = scalarsOf(game.params, values).filter(
    ({ param: { origin }, within }) => within !== 'force' && (origin === 'interpreted' || origin === 'invented'),
  );
  if (doubtful.length === 0) {
    return written.report(
      `${game.name} marks no rule as interpreted or invented. List the parameters to move under sensitivity.params.`,
    );
  }
  const isIn = (table: string, { path }: ScalarAt) => path.startsWith(`${table}.`);
  const largeTables = declaredParams(game.params)
    .map(([path]) => path)
    .filter((path) => doubtful.filter((scalar) => isIn(path, scalar)).length > MOST_CELLS);
  const reason = `A table of more than ${MOST_CELLS} doubtful cells is moved only if it, or a row of it, is named under params.`;
  return {
    scalars: doubtful.filter((scalar) => !largeTables.some((table) => isIn(table, scalar))),
    leftOut: largeTables.map((name) => ({ name, reason })),
  };
}

/** A name stands for everything at or under its path. */
export function namedScalars(written: Written, { game, values }: CheckedVariant): Chosen | undefined {
  const scalars = scalarsOf(game.params, values);
  const starts = (path: string) => path.split('.').map((_, index, parts) => parts.slice(0, index + 1).join('.'));
  const known = [
    ...new Set([...declaredParams(game.params).map(([path]) => path), ...scalars.flatMap(({ path }) => starts(path))]),
  ];
  const found = written.members().map((member) => {
    const given = String(member.value);
    const name = matchName(given, known);
    if (name === undefined) return member.report(unknownName('parameter', given, known));
    const under = scalars.filter(({ path }) => starts(path).includes(name));
    return under.length > 0 ? under : member.report(`${name} holds nothing to move.`);
  });
  return found.every((under) => under !== undefined) ? { scalars: [...new Set(found.flat())], leftOut: [] } : undefined;
}

export function movesOf(scalar: ScalarAt, base: CheckedVariant): Move[] {
  const { path, param, value } = scalar;
  const others = [...new Set(neighboursOf(scalar, base))].filter((other) => other !== value);
  return others.map((to) => ({ path, origin: param.origin, from: value, to }));
}

function neighboursOf({ param, value }: ScalarAt, base: CheckedVariant): readonly Scalar[] {
  switch (param.kind) {
    case 'bool':
      return [!value];
    case 'choice':
      return param.choices;
    case 'roll':
    case 'list':
      return [];
    case 'rowOf':
      return value === '' ? [] : Object.keys(valueAt(base.values, param.table) as Rows);
    case 'text':
      return [];
    default:
      return shifted(param, value as number);
  }
}

/** A move stops at the parameter's limit. A fifth of 0 is nothing, so a fraction at 0 moves by a fifth of its range. */
function shifted({ kind, min = -Infinity, max = Infinity }: NumberParam, value: number): number[] {
  const shift = SHIFT * Math.abs(value);
  const step = kind === 'int' ? Math.max(1, Math.round(shift)) : shift || SHIFT * (max - min);
  if (!Number.isFinite(step)) return [];
  const tidy = (moved: number) => (kind === 'int' ? moved : Number(moved.toPrecision(12)));
  return [Math.max(min, tidy(value - step)), Math.min(max, tidy(value + step))];
}
