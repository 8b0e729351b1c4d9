import type { Figure } from '../../findings/rows.ts';

export interface MatchupsRecord {
  kind: 'matchups';
  /** In the order written. */
  entrants: string[];
  /** For each entrant, those that it clearly beats. */
  beats: string[][];
  /** Entrants with no reason to be fielded, and those that do everything as well. */
  dominated: { entrant: string; by: string[] }[];
  /** The score of each of the two seats, whoever sat there. */
  seats: (Figure & { side: string })[];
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

export interface MatchupTables {
  matchups: MatchupRow[];
  standings: StandingRow[];
}
