// A points formula: the prices, fitted to the units' stats by least squares.

import { inverse, Matrix, SingularValueDecomposition } from 'ml-matrix';
import { mean } from 'simple-statistics';
import { unknownName } from '../../engine/nearest.ts';
import { valueAt } from '../../engine/param-paths.ts';
import type { GameRow, GameRows } from '../../engine/param-upgrades.ts';
import { matchName } from '../../engine/param-values.ts';
import type { TableParam } from '../../engine/params.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { ALPHA, criticalValue } from '../../stats/intervals.ts';
import type { Appraisal } from './appraise.ts';
import type { Sum } from './model.ts';
import type { Formula } from './record.ts';

/** Columns to multiply together. */
type Term = string[];

/** Beyond the formula's own numbers: one unit to leave out, and one to judge the rest by. */
const SPARE_UNITS = 2;

export function readFormula(
  written: Written,
  base: CheckedVariant,
  table: string,
  units: readonly string[],
): Term[] | undefined {
  const { columns } = valueAt(base.game.params, table) as TableParam;
  const stats = Object.keys(columns).filter((name) => ['int', 'number', 'roll', 'bool'].includes(columns[name].kind));
  const terms = written.members().map((member) => {
    const text = String(member.value);
    const names = matchName(text, stats) === undefined ? text.split(/[*×]/).map((name) => name.trim()) : [text];
    return names.map(
      (name) => matchName(name, stats) ?? member.report(unknownName(`number column of ${table}:`, name, stats)),
    );
  });
  if (!terms.every((term): term is Term => !term.includes(undefined))) return undefined;
  if (terms.length === 0)
    return written.report(`${written.name} needs a stat or more, such as [${stats.slice(-2).join(', ')}].`);
  const rows = valueAt(base.values, table) as GameRows;
  const fault = faultOf(
    terms,
    units.map((unit) => statsOf(rows[unit], terms)),
  );
  return fault === undefined ? terms : written.report(fault);
}

/** A roll counts as its mean, and a cell with no number as 0. The first stat is the 1 that every unit has. */
function statsOf(row: GameRow, terms: readonly Term[]): number[] {
  const numberOf = (cell: unknown) => Number(typeof cell === 'object' ? Reflect.get(cell ?? {}, 'mean') : cell) || 0;
  return [1, ...terms.map((term) => term.reduce((product, column) => product * numberOf(row[column]), 1))];
}

const nameOf = (term: Term) => term.join(' * ');

function faultOf(terms: readonly Term[], stats: number[][]): string | undefined {
  const needed = terms.length + 1 + SPARE_UNITS;
  if (stats.length < needed) {
    return `A formula of ${terms.length} stats needs ${needed} units with a price, to be fitted and tested, and there are ${stats.length}.`;
  }
  const rankUpTo = (last: number) =>
    new SingularValueDecomposition(new Matrix(stats.map((row) => row.slice(0, last + 2)))).rank;
  const idle = terms.find((_, at) => rankUpTo(at) < at + 2);
  return (
    idle &&
    `${nameOf(idle)} is the same for every unit, or follows from the stats before it. Leave it out of the formula.`
  );
}

/** Or why there is none. */
export function formulaOf(
  terms: readonly Term[],
  rows: GameRows,
  { units, model, inPoints }: Appraisal,
): Formula | string {
  const priced = [...units.keys()].filter((item) => units[item].kind === 'unit' && units[item].worth !== null);
  const stats = priced.map((item) => statsOf(rows[units[item].unit], terms));
  const fault = faultOf(terms, stats);
  if (fault !== undefined || model === undefined || inPoints === undefined) return fault ?? 'No unit has a price.';

  const prices = priced.map((item) => units[item].worth as number);
  const solver = inverse(new Matrix(stats), true).to2DArray();
  const points = solver.map((weights) => dot(weights, prices));
  const freedom = prices.length - points.length;
  const scatter = prices.reduce((sum, price, at) => sum + (price - dot(stats[at], points)) ** 2, 0) / freedom;
  const predictions = prices.map((_, left) => {
    const others = inverse(new Matrix(stats.toSpliced(left, 1)), true).to2DArray();
    return dot(
      stats[left],
      others.map((weights) => dot(weights, prices.toSpliced(left, 1))),
    );
  });
  return {
    terms: solver.map((weights, at) => {
      const sum = priced.flatMap(
        (item, unit): Sum => model.worthOf(item).map(([term, share]) => [term, share * weights[unit]]),
      );
      const { low = Number.NaN, high = Number.NaN } = inPoints(sum) ?? {};
      // The scatter about the formula cannot show an error that all prices share, such as the anchor's.
      const reach = Math.max(
        criticalValue(ALPHA, freedom) * Math.sqrt(scatter * dot(weights, weights)),
        (high - low) / 2 || 0,
      );
      const term = at === 0 ? 'base' : nameOf(terms[at - 1]);
      return { term, points: points[at], ci_low: points[at] - reach, ci_high: points[at] + reach };
    }),
    units: priced.map((item, at) => ({ unit: units[item].unit, price: prices[at], predicted: predictions[at] })),
    miss: mean(prices.map((price, at) => Math.abs(price - predictions[at]))),
    missOfMean: mean(prices.map((price, at) => Math.abs(price - mean(prices.toSpliced(at, 1))))),
  };
}

const dot = (a: readonly number[], b: readonly number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0);
