import type { Figure } from '../../findings/rows.ts';
import type { Measure } from '../../input/measures.ts';
import type { Axis } from '../common/axes.ts';
import type { Skipped } from '../common/keys.ts';

/** One combination that was played, with its measure. */
export interface SweepPoint extends Figure {
  variant: string;
  /** For each axis, the index of its value. */
  at: number[];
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
  /** The halfway mark of a measure that has one: 50% between two sides, or no lead. */
  halfway?: number;
}
