// A row's keys are its CSV columns. Rates are fractions, intervals are 95%, and `null` is an empty cell.

interface Bounds {
  ci_low: number | null;
  ci_high: number | null;
}

export type Verdict = 'higher' | 'lower' | 'equivalent' | 'undecided';

export interface ComparisonRow extends Bounds {
  variant: string;
  baseline: string;
  measure: string;
  difference: number | null;
  verdict: Verdict;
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

export interface PriceRow extends Bounds {
  unit: string;
  cost: number;
  price: number | null;
  status: 'anchor' | 'priced' | 'undetermined';
}

export interface MatchupRow {
  entrant: string;
  opponent: string;
  games: number;
  wins: number;
  losses: number;
  draws: number;
  capped: number;
  errors: number;
  score: number;
  ci_low: number;
  ci_high: number;
}

export interface StandingRow {
  entrant: string;
  score: number;
  ci_low: number;
  ci_high: number;
  /** How often to field it against the best opposition. */
  nash_share: number;
  nash_low: number;
  nash_high: number;
}

export interface SensitivityRow extends Bounds {
  param: string;
  origin: string;
  value: string | number | boolean;
  difference: number | null;
}

export interface CrossCheckRow extends Bounds {
  agent: string;
  conclusion: string;
  value: number | null;
  changed: boolean;
}

/** The tables that only some runs have. A run that was cut short has none of them. */
export interface StudyTables {
  comparison?: ComparisonRow[];
  tuning?: TuningRow[];
  prices?: PriceRow[];
  matchups?: MatchupRow[];
  standings?: StandingRow[];
  sensitivity?: SensitivityRow[];
  crossCheck?: CrossCheckRow[];
}
