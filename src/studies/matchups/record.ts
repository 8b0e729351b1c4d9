import type { Figure } from '../../findings/results.ts';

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
