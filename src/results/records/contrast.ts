import type { Measure } from '../../experiment/experiment.ts';
import type { Figure } from '../results.ts';
import type { Verdict } from '../study-rows.ts';

/** One variant set against the baseline, game by game. */
export interface Contrast {
  variant: string;
  /** The variant's own figure, with a plain 95% interval. */
  own: Figure;
  /** Its interval is widened for the number of contrasts. */
  difference: Figure;
  verdict: Verdict;
  /** For an undecided one: about how many games of each variant, in all, would decide it. */
  gamesNeeded?: number;
  /** The share of the difference's variance that shared dice removed. `null` where there was none to remove. */
  saved: number | null;
  /** Whether every game gave the same value in both. */
  isUnchanged: boolean;
}

/** Variants that played the same game numbers as a baseline. */
export interface PairedRecord<Each extends Contrast> {
  measure: Measure;
  /** The smallest difference that matters. */
  margin: number;
  /** Played by each variant. */
  games: number;
  /** Whether `precision` ended the games before their ceiling. */
  stoppedEarly: boolean;
  baseline: { variant: string; own: Figure };
  contrasts: Each[];
}
