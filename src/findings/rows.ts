import type { GameResult } from '../engine/outcome.ts';

// A row's keys are its CSV columns. Rates are fractions, intervals are 95%, and `null` is an empty cell.

/** A figure and its 95% interval. `null` where the games do not give one. */
export interface Figure {
  value: number | null;
  low: number | null;
  high: number | null;
}

export interface Bounds {
  ci_low: number | null;
  ci_high: number | null;
}

export interface WinRateRow {
  variant: string;
  side: string;
  agent: string;
  games: number;
  wins: number;
  losses: number;
  draws: number;
  capped: number;
  errors: number;
  win_rate: number;
  ci_low: number;
  ci_high: number;
  /** One for each swept parameter. */
  [param: `param.${string}`]: string | number | boolean;
}

export interface EndingRow {
  variant: string;
  reason: string;
  games: number;
  share: number;
}

/** An empty `side` or `subject` means all together. */
export interface Series {
  variant: string;
  metric: string;
  side: string;
  subject: string;
  per: 'event' | 'game';
}

export interface MetricRow extends Series {
  n: number;
  mean: number;
  /** One game gives no interval, and one value no deviation. */
  ci_low: number | null;
  ci_high: number | null;
  sd: number | null;
  min: number;
  p05: number;
  p25: number;
  median: number;
  p75: number;
  p95: number;
  max: number;
  /** The games that had at least one such event. It is not in the CSV, nor in results of format 1. */
  gamesSeen?: number;
}

export interface DistributionRow extends Series {
  value: number;
  /** Ends a bin, which holds `value` and up to but not including this. `null` where `value` is exact. */
  value_to: number | null;
  count: number;
  share: number;
  at_least: number;
}

export interface ActionRow {
  variant: string;
  side: string;
  kind: string;
  /** Decisions in which at least one action of this kind was legal. */
  offered: number;
  taken: number;
}

export interface GameRow {
  variant: string;
  game: number;
  result: GameResult;
  /** The winners' names, joined by `+`. */
  winners: string;
  reason: string;
  length: number;
  [metric: `metric.${string}`]: number | null;
}

/** A mean over the games that reached this round. */
export interface RoundPoint extends Bounds {
  variant: string;
  round: number;
  n: number;
  mean: number;
}

export interface RoundRow extends RoundPoint {
  metric: string;
  side: string;
}

export interface PointsRow extends RoundPoint {
  of: 'winners' | 'losers';
}

/** Of the games in which one side or team led at the end of this round, the share that it won. */
export interface LeaderRow extends Bounds {
  variant: string;
  round: number;
  games: number;
  leader_wins: number;
}

/** The tables that every run has. Those by round need a game with `round`, and two of them `points` too. */
export interface Tables {
  winRates: WinRateRow[];
  endings: EndingRow[];
  metrics: MetricRow[];
  distributions: DistributionRow[];
  actions: ActionRow[];
  byRound?: RoundRow[];
  pointsByRound?: PointsRow[];
  leaders?: LeaderRow[];
}

export type MetricTables = Pick<Tables, 'metrics' | 'distributions'>;
