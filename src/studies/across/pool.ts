import { mean, sum } from 'simple-statistics';
import { reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import type { Figure } from '../../findings/rows.ts';
import { ALPHA, criticalValue, gammaQuantile } from '../../stats/intervals.ts';

/** One conclusion in every setting that has it. */
export interface Pooled {
  name: string;
  /** The target of these settings, in words, if they have one. */
  target?: string;
  each: (Conclusion & { setting: string })[];
  /** The settings weigh equally. Without a figure in all of them there is none. */
  average: Figure;
  /** Whether the settings are further apart than luck explains. */
  differs: boolean;
}

export interface AcrossRecord {
  kind: 'across';
  paths: string[];
  /** For each repeat, in order: its values of the paths, and its target. */
  settings: { values: string; target?: string }[];
  pooled: Pooled[];
}

type Bounded = { value: number; low: number; high: number };

/** The settings have dice of their own, so their errors add as squares. `tests` is how many conclusions are pooled. */
export function pool(figures: readonly Figure[], tests: number): Pick<Pooled, 'average' | 'differs'> {
  const bounded = figures.filter(
    (figure): figure is Bounded => figure.value !== null && Number.isFinite(reachOf(figure)),
  );
  const differs = bounded.length > 1 && areApart(bounded, ALPHA / tests);
  if (bounded.length < figures.length) return { average: { value: null, low: null, high: null }, differs };
  const value = mean(bounded.map((figure) => figure.value));
  const reach = (end: 'low' | 'high') =>
    Math.hypot(...bounded.map((figure) => figure[end] - figure.value)) / bounded.length;
  return { average: { value, low: value - reach('low'), high: value + reach('high') }, differs };
}

/** Cochran's test. */
function areApart(figures: readonly Bounded[], alpha: number): boolean {
  const least = 1e-9 * (1 + Math.max(...figures.map(({ value }) => Math.abs(value))));
  const weights = figures.map((figure) => Math.max(least, reachOf(figure) / criticalValue()) ** -2);
  const centre = sum(figures.map(({ value }, index) => value * weights[index])) / sum(weights);
  const spread = sum(figures.map(({ value }, index) => weights[index] * (value - centre) ** 2));
  return spread > 2 * gammaQuantile((figures.length - 1) / 2, criticalValue(2 * alpha));
}
