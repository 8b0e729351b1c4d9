// Several responses to several numbers, each taken to be straight near one place, and where they all come to 0.

import { Matrix, solve } from 'ml-matrix';
import { criticalValue, type Interval } from './intervals.ts';

export interface Measured {
  value: number;
  /** Its standard error. */
  error: number;
}

export interface Plane {
  origin: readonly number[];
  /** Each response at the origin. */
  levels: Measured[];
  /** By number, and then by response. */
  slopes: Measured[][];
}

export interface Solving {
  /** By number. One of no width holds its number still. */
  ranges: readonly Interval[];
  /** Of many solutions, the nearest to this is taken, with each number's distance counted in its `scales`. */
  preferred: readonly number[];
  scales: readonly number[];
  /** By response: the miss that counts for as much as moving a number by its whole scale. */
  tolerances: readonly number[];
}

export function responsesAt({ origin, levels, slopes }: Plane, at: readonly number[]): Measured[] {
  return levels.map(({ value, error }, response) => ({
    value: slopes.reduce((sum, column, index) => sum + column[response].value * (at[index] - origin[index]), value),
    error: Math.hypot(error, ...slopes.map((column, index) => column[response].error * (at[index] - origin[index]))),
  }));
}

/** What `solvePlane` makes least. */
export function costAt(plane: Plane, { preferred, scales, tolerances }: Solving, at: readonly number[]): number {
  const misses = responsesAt(plane, at).map(({ value }, response) => value / tolerances[response]);
  return Math.hypot(...misses, ...at.map((value, index) => (value - preferred[index]) / scales[index]));
}

/** Least squares within the ranges, by Stark and Parker's method: numbers are held at an end, and let go, one at a time. */
export function solvePlane(plane: Plane, { ranges, preferred, scales, tolerances }: Solving): number[] {
  const pulls = plane.slopes.map((column, index) =>
    column.map(({ value }, row) => (value * scales[index]) / tolerances[row]),
  );
  const dot = (one: readonly number[], other: readonly number[]) =>
    one.reduce((sum, term, at) => sum + term * other[at], 0);
  const within = (value: number, index: number) => Math.min(ranges[index].high, Math.max(ranges[index].low, value));
  const descentAt = (at: readonly number[]) => {
    const misses = responsesAt(plane, at).map(({ value }, row) => value / tolerances[row]);
    return pulls.map((pull, index) => -dot(pull, misses) - (at[index] - preferred[index]) / scales[index]);
  };
  let at = preferred.map(within);
  const held = new Set(ranges.flatMap(({ low, high }, index) => (low === high ? index : [])));
  for (let turn = 0; turn < 10 * at.length; turn++) {
    const free = [...at.keys()].filter((index) => !held.has(index));
    if (free.length > 0) {
      const descent = descentAt(at);
      const curvature = new Matrix(
        free.map((one) => free.map((other) => dot(pulls[one], pulls[other]) + Number(one === other))),
      );
      const solved = solve(curvature, Matrix.columnVector(free.map((index) => descent[index]))).getColumn(0);
      const moves = at.map((_, index) => (solved[free.indexOf(index)] ?? 0) * scales[index]);
      const ends = moves.map((move, index) => (move > 0 ? ranges[index].high : ranges[index].low));
      const room = moves.map((move, index) => (move === 0 ? Infinity : (ends[index] - at[index]) / move));
      const part = Math.min(1, ...room);
      at = at.map((value, index) => (room[index] === part ? ends[index] : within(value + part * moves[index], index)));
      if (part < 1) {
        held.add(room.indexOf(part));
        continue;
      }
    }
    const descent = descentAt(at);
    const canMove = (index: number) =>
      descent[index] !== 0 && at[index] !== (descent[index] > 0 ? ranges[index].high : ranges[index].low);
    const [released] = [...held].filter(canMove).sort((a, b) => Math.abs(descent[b]) - Math.abs(descent[a]));
    if (released === undefined) break;
    held.delete(released);
  }
  return at;
}

/**
 * How far luck could move each number of the solution. Responses read off the same games may err together, so their
 * pulls are added whole, which is on the safe side. The levels and each number's slopes come from games of their own.
 */
export function solutionIntervals(plane: Plane, solving: Solving): Interval[] {
  const z = criticalValue();
  const solution = solvePlane(plane, solving);
  const { levels, slopes } = plane;
  const shifted = (figures: Measured[], row: number, sign: number) =>
    figures.with(row, { ...figures[row], value: figures[row].value + sign * z * figures[row].error });
  const sources = [
    (row: number, sign: number) => ({ ...plane, levels: shifted(levels, row, sign) }),
    ...slopes.map((column, index) => (row: number, sign: number) => ({
      ...plane,
      slopes: slopes.with(index, shifted(column, row, sign)),
    })),
  ];
  const moved = sources.map((source) =>
    levels.map((_, row) => [-1, 1].map((sign) => solvePlane(source(row, sign), solving))),
  );
  return solution.map((value, index) => {
    const furthest = (pair: number[][], way: number) => Math.max(0, ...pair.map((at) => way * (at[index] - value)));
    const reach = (way: number) =>
      Math.hypot(...moved.map((rows) => rows.reduce((sum, pair) => sum + furthest(pair, way), 0)));
    const { low, high } = solving.ranges[index];
    return { low: Math.max(low, value - reach(-1)), high: Math.min(high, value + reach(1)) };
  });
}
