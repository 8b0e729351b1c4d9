import type { Bounds, Figure } from '../../findings/rows.ts';
import type { Measure } from '../../input/measures.ts';
import type { TunedNumber } from './keys.ts';

/** Its number and its measure are the first of several. Records of format 1 lack the optional members. */
export interface TuneRecord extends TunedNumber {
  kind: 'tune';
  measure: Measure;
  searchGames: number;
  /** The games of the confirmation. */
  freshGames: number;
  /** Those of them that were capped or threw. */
  unended?: number;
  /** Whether a measure was seen to change with a number at all. */
  responds: boolean;
  /** With one number and one goal: the measure at each value tried, in rising order. */
  probes: (Figure & { x: number; games: number })[];
  /** The curve near the answer, with its 95% band. Empty when the answer rests on none. */
  curve: { x: number; value: number; low: number; high: number }[];
  /** The other values at which the measure passes its target, with their intervals. */
  others?: { value: number; low: number; high: number }[];
  /** Each number's value in the game as it stands. */
  today?: readonly number[];
  goals?: GoalRecord[];
  /** Only with several numbers or goals. */
  joint?: { numbers: (TunedNumber & { responds: boolean })[]; settings: number };
}

export interface GoalRecord {
  measure: Measure;
  /** Its target is a fair share among rivals. */
  isFair: boolean;
  /** Its metric came too seldom to be tuned. */
  isTooRare: boolean;
  /** In the game as it stands. */
  today: Figure;
}

interface Confirmed {
  target: number;
  confirmed: number | null;
  confirmed_low: number | null;
  confirmed_high: number | null;
}

/** With several goals, the target and the confirmation are those of the first. */
export interface TuningRow extends Bounds, Confirmed {
  param: string;
  value: number | null;
  status: 'found' | 'nearest' | 'unreachable' | 'undetermined';
}

export interface GoalRow extends Confirmed {
  measure: string;
  /** Whether the confirmation's interval holds the target. */
  met: boolean | null;
}

export interface TuneTables {
  tuning: TuningRow[];
  goals?: GoalRow[];
}

export function confirmedOf(row: Confirmed): Figure {
  return { value: row.confirmed, low: row.confirmed_low, high: row.confirmed_high };
}
