import type { Estimates } from './clustered-logistic.ts';
import { ALPHA, criticalValue, type Interval } from './intervals.ts';

export interface Ratio extends Interval {
  value: number;
}

/** Below this a coefficient is the noise of arithmetic, however small its error. */
const NEGLIGIBLE = 1e-7;

const sumOfProducts = (a: readonly number[], b: readonly number[]) =>
  a.reduce((sum, value, at) => sum + value * b[at], 0);

const influencesOn = ({ influences }: Estimates, term: number) => influences.map((ofCluster) => ofCluster[term]);

/** Satterthwaite's degrees of freedom: few, when a handful of clusters supply most of the variance. */
function freedomOf(influences: readonly number[]): number {
  const squares = influences.map((influence) => influence ** 2);
  const variance = sumOfProducts(influences, influences);
  const unevenness = sumOfProducts(squares, squares) - variance ** 2 / squares.length;
  const most = Math.max(1, squares.length - 1);
  return unevenness > 0 ? Math.min(most, (2 * variance ** 2) / unevenness) : most;
}

/** Whether a coefficient is shown to differ from 0. */
export function isClearOfZero(fit: Estimates, term: number, alpha: number): boolean {
  const influences = influencesOn(fit, term);
  const reach = criticalValue(alpha, freedomOf(influences)) * Math.sqrt(sumOfProducts(influences, influences));
  return fit.isDistinct[term] && Math.abs(fit.coefficients[term]) > Math.max(reach, NEGLIGIBLE);
}

/** One coefficient over another, with Fieller's interval. `undefined` when the divisor may be 0, and so no bound holds. */
export function ratioOf(fit: Estimates, term: number, divisor: number, alpha = ALPHA): Ratio | undefined {
  const [top, bottom] = [fit.coefficients[term], fit.coefficients[divisor]];
  const [onTop, onBottom] = [influencesOn(fit, term), influencesOn(fit, divisor)];
  const value = top / bottom;
  const onRatio = onTop.map((influence, cluster) => influence - value * onBottom[cluster]);
  const t2 = criticalValue(alpha, freedomOf(onRatio)) ** 2;
  // The ratios value + d that the data allow are those with a·d² + 2b·d − c ≤ 0.
  const a = bottom ** 2 - t2 * sumOfProducts(onBottom, onBottom);
  const b = t2 * sumOfProducts(onRatio, onBottom);
  const c = t2 * sumOfProducts(onRatio, onRatio);
  if (!(a > 0)) return undefined;
  const root = Math.sqrt(b * b + a * c);
  return { value, low: value + (-b - root) / a, high: value + (-b + root) / a };
}
