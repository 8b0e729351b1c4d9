// Scores over several seatings. Each seating counts the same however many of its games ended, or a seat's edge would
// come back with the games that did not.

import type { Figure } from '../../findings/rows.ts';
import { ALPHA, type Interval, shareInterval } from '../../stats/intervals.ts';
import type { Summary } from '../../stats/sample.ts';

/** A score in one seating, over the games that ended. */
export interface Part extends Summary {
  /** The default is 1. */
  weight?: number;
}

export interface Score extends Summary {
  /** The share of the seatings in which no game ended. */
  unknown: number;
}

/** What differs between the seatings, such as a seat's edge, is no luck. */
export function scoreOver(parts: readonly Part[]): Score {
  const known = parts.filter(({ count }) => count > 0);
  if (known.length === 0) return { count: 0, mean: 0, variance: 0, unknown: 1 };
  const total = (some: readonly Part[]) => some.reduce((sum, { weight = 1 }) => sum + weight, 0);
  const whole = total(known);
  const sum = (term: (part: Part, share: number) => number) =>
    known.reduce((all, part) => all + term(part, (part.weight ?? 1) / whole), 0);
  const mean = known.reduce((all, part) => all + (part.weight ?? 1) * part.mean, 0) / whole;
  const count = 1 / sum((part, share) => share ** 2 / part.count);
  // With one game in a seating, luck cannot be told from the rest.
  const varianceOf = (part: Part) => (part.count > 1 ? part.variance : mean * (1 - mean));
  const variance = count * sum((part, share) => (share ** 2 * varianceOf(part)) / part.count);
  return { count, mean, variance, unknown: 1 - whole / total(parts) };
}

/** The seatings in which no game ended might have gone either way. */
export function intervalOf(score: Score, alpha = ALPHA): Interval {
  const { low, high } = shareInterval(score, alpha);
  return { low: low * (1 - score.unknown), high: high * (1 - score.unknown) + score.unknown };
}

export function figureOf(score: Score): Figure {
  return { value: score.count === 0 ? null : score.mean, ...intervalOf(score) };
}

/** An empty cell, in a column whose released type is a number: a score with no game ended, or a mix without pairs. */
export const BLANK = null as unknown as number;

export function scoreColumns(score: Score): { score: number; ci_low: number; ci_high: number } {
  const { low, high } = intervalOf(score);
  return { score: score.count === 0 ? BLANK : score.mean, ci_low: low, ci_high: high };
}
