import type { Bounds, Figure } from '../../findings/rows.ts';
import type { Measure } from '../../input/measures.ts';

export interface TuneRecord {
  kind: 'tune';
  param: string;
  isWhole: boolean;
  from: number;
  to: number;
  measure: Measure;
  searchGames: number;
  /** The games of the confirmation. */
  freshGames: number;
  /** Whether the measure was seen to change with the parameter at all. */
  responds: boolean;
  /** The measure at each value tried, in rising order. */
  probes: (Figure & { x: number; games: number })[];
  /** The curve near the answer, with its 95% band. Empty when the answer rests on none. */
  curve: { x: number; value: number; low: number; high: number }[];
}

export interface TuningRow extends Bounds {
  param: string;
  value: number | null;
  target: number;
  confirmed: number | null;
  confirmed_low: number | null;
  confirmed_high: number | null;
  status: 'found' | 'nearest' | 'unreachable' | 'undetermined';
}
