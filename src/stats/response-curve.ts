import jStat from 'jstat';
import { inverse, Matrix } from 'ml-matrix';

/** The mean response at one value. */
export interface Point {
  x: number;
  mean: number;
  /** How many observations the mean rests on, and its standard error. */
  count: number;
  error: number;
}

export interface Curve {
  at(x: number): { value: number; error: number };
  /** The chance of points this far off the curve, were it the true one. */
  fit: number;
}

/**
 * A parabola through points at two or more different values; a line, if there are just two. Every observation weighs
 * the same, and the errors are the points' own, so the spread may differ from value to value.
 */
export function fitCurve(points: readonly Point[]): Curve {
  const terms = Math.min(3, points.length);
  const xs = points.map(({ x }) => x);
  const [least, most] = [Math.min(...xs), Math.max(...xs)];
  const powersOf = (x: number) =>
    Array.from({ length: terms }, (_, power) => ((2 * x - least - most) / (most - least)) ** power);

  const design = new Matrix(xs.map(powersOf));
  const weighted = design.transpose().mulRowVector(points.map(({ count }) => count));
  const pulls = inverse(weighted.mmul(design)).mmul(weighted);
  const at = (x: number) => {
    const shares = Matrix.rowVector(powersOf(x)).mmul(pulls).getRow(0);
    return {
      value: points.reduce((sum, { mean }, index) => sum + shares[index] * mean, 0),
      error: Math.hypot(...points.map(({ error }, index) => shares[index] * error)),
    };
  };

  const misfit = points.reduce((sum, { x, mean, error }) => sum + ((mean - at(x).value) / error) ** 2, 0);
  return { at, fit: points.length === terms ? 1 : chanceOfSpread(misfit, points.length - terms) };
}

/** The chance of means this far apart, were the response the same at every value. */
export function chanceIfFlat(points: readonly Point[]): number {
  if (points.length < 2) return 1;
  const games = points.reduce((sum, { count }) => sum + count, 0);
  const level = points.reduce((sum, { count, mean }) => sum + count * mean, 0) / games;
  const spread = points.reduce((sum, { mean, error }) => sum + ((mean - level) / error) ** 2, 0);
  return chanceOfSpread(spread, points.length - 1);
}

/** jStat's series fails far out in the tail, where the answer is plain. */
function chanceOfSpread(chiSquare: number, freedom: number): number {
  return chiSquare > 100 * (freedom + 1) ? 0 : 1 - jStat.chisquare.cdf(chiSquare, freedom);
}
