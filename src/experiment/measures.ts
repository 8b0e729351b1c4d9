import type { Measure } from './experiment.ts';

/** Whether it is a share of games, or the difference of two, and not a metric. */
export function isRate(measure: Measure): boolean {
  return !('metric' in measure);
}

/** The values that one game can give. */
export function rangeOf(measure: Measure): [least: number, most: number] {
  if (!isRate(measure)) return [-Infinity, Infinity];
  return 'minus' in measure && measure.minus !== undefined ? [-1, 1] : [0, 1];
}
