import type { Recording } from './recording.ts';
import type { Figure } from './rows.ts';

/** A game's course is cut into this many equal parts. */
export const STAGES = 10;
/** A team leads when its prospects are this far above all others': 55% against 45%. */
export const CLEAR_LEAD = 0.1;
/** A win is a comeback when the winner had fallen this much further behind than it began: from level to 35% against 65%. */
export const COMEBACK = 0.3;

/** What a report shows of single games. They are played again for it, once the run is over. */
export interface Highlights {
  leads: LeadRecord[];
  /** The sampled variants whose lead is not shown, though their game has `evaluate`. */
  leadsLeftOut?: { variant: string; reason: string }[];
  games: Highlight[];
  /** What could not be measured or recorded, and why. */
  faults: string[];
}

export type Reason = 'typical' | 'shortest' | 'longest' | 'comeback' | 'failed';

export interface Highlight {
  reasons: Reason[];
  recording: Recording;
}

/** The lead in a sample of one variant's games. Prospects are chances of winning, fitted to how those games ended. */
export interface LeadRecord {
  variant: string;
  /** Missing from older records, whose prospects are just what `evaluate` gave. */
  calibrated?: true;
  /** The games of the sample, and those of them that were played to an end. Only these are counted. */
  sampled: number;
  finished: number;
  /**
   * Each team's sides, and its mean prospects at each stage: in all games, and in those that it won. A lone team plays
   * against the game itself.
   */
  teams: { sides: string[]; prospects: Figure[]; whenWinning?: Figure[] }[];
  /** At each stage, how often a clear leader went on to win. */
  held: Share[];
  /** The mean number of times that the lead changed hands, and the games in which it did at all. */
  changes: Figure;
  changed: Share;
  /** Of the games that one team won. */
  comebacks: Share;
}

export interface Share extends Figure {
  count: number;
  of: number;
}
