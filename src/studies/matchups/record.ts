import type { Figure } from '../../findings/rows.ts';

export type Verdict = 'ahead' | 'behind' | 'undecided';

/** Records of format 1 lack the optional members. */
export interface MatchupsRecord {
  kind: 'matchups';
  /** In the order written. */
  entrants: string[];
  /** For each entrant, those that it clearly beats. */
  beats: string[][];
  /** Entrants with no reason to be fielded, and those that do everything as well. */
  dominated: { entrant: string; by: string[] }[];
  /** The score of each of the entrants' seats, whoever sat there. */
  seats: (Figure & { side: string })[];
  /** The mean score of the rival sides or teams. `null` where there are no rivals, or no game ended. */
  fairShare?: number | null;
  /** The sides that no entrant held, and who played them. */
  others?: { side: string; agent: string }[];
  games?: number;
  /** Those of them that were capped or threw. */
  unended?: number;
  /** Of many seatings, the few that the rest of the report describes. */
  sample?: string[];
  /** Only where whole tables were seated. The verdicts set each entrant against the average of all. */
  tables?: { seatings: number; isSampled: boolean; average: number | null; verdicts: Verdict[] };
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
  /** How often to field it against the best opposition. Blank where whole tables were seated. */
  nash_share: number;
  nash_low: number;
  nash_high: number;
}

export interface SeatRow {
  seat: string;
  score: number;
  ci_low: number;
  ci_high: number;
  fair_share: number | null;
  verdict: Verdict;
}

export interface MatchupTables {
  /** Only for pairs. */
  matchups?: MatchupRow[];
  standings: StandingRow[];
  seats?: SeatRow[];
}

export function scoreOf({ score, ci_low, ci_high }: MatchupRow | StandingRow | SeatRow) {
  return { value: score, low: ci_low, high: ci_high };
}
