import type { Figure } from '../../findings/rows.ts';
import type { Measure } from '../../input/measures.ts';
import type { Axis } from '../common/axes.ts';
import type { Skipped } from '../common/keys.ts';

/** One combination that was played, with its measure. */
export interface SweepPoint extends Figure {
  variant: string;
  /** For each axis, the index of its value. */
  at: number[];
  /** It is the game as it stands. */
  isToday?: boolean;
}

export interface SweepRecord {
  kind: 'sweep';
  measure: Measure;
  /** Played by each combination. */
  games: number;
  axes: Axis[];
  points: SweepPoint[];
  skipped: Skipped[];
  /** Whether the highest and lowest points are further apart than luck explains among so many. */
  varies: boolean;
  /** If not: about how many games of each would show a difference that matters. Missing once none is left to find. */
  gamesNeeded?: number;
  /** What is fair, where that is the same in every combination: an equal share of the wins, or no lead. */
  halfway?: number;
}
