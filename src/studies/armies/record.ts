import type { Bounds, Figure } from '../../findings/rows.ts';

export interface ArmyRow extends Bounds {
  rank: number;
  /** "6 x knight, 1 x archer" */
  army: string;
  points: number;
  score: number;
}

export interface RankedArmy extends ArmyRow {
  /** The names of its units and upgrades, each once. */
  holds: string[];
  faction?: string;
  /** It was found in the search for weak lists. */
  isWeak?: boolean;
}

export interface ArmiesRecord {
  kind: 'armies';
  /** One force played against the game as it stands. */
  isAlone: boolean;
  /** The weakest lists were asked for too. */
  isBothWays: boolean;
  points: number | null;
  armies: RankedArmy[];
  /** All that the ranked lists could have held. */
  offered: { name: string; factions: string[] }[];
  /** The number of lists that were played, and whether those are all the legal ones. */
  tried: number;
  isComplete: boolean;
  games: number;
  /** The top of a ranking owes something to luck, so the first and the last list are played again. */
  best?: Figure;
  worst?: Figure;
  /** What a random list scores, where that need not be ½. */
  usual?: Figure;
}
