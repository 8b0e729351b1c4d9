import type { Patch } from '../../input/variants.ts';

/** The recorded games that share their settings. */
export interface Setup {
  name: string;
  patch: Patch;
  games: number;
  /** Each way in which they ended. No side won a draw or a defeat. */
  results: { name: string; winners: string[]; games: number }[];
  /** Over the games in which each was noted. `side` is empty for all sides together. */
  metrics: { name: string; metric: string; side: string; games: number; total: number }[];
}

export interface PlaytestsStudy {
  kind: 'playtests';
  setups: Setup[];
  /** The headings of the columns that were not read. */
  ignored: string[];
}

/** Wins are counts, and a metric is a mean for each game. The interval is where the model expects `observed` to be. */
export interface PlaytestRow {
  figure: string;
  observed: number;
  expected: number;
  ci_low: number;
  ci_high: number;
  verdict: 'consistent' | 'contradicts';
}

/** What else is known of the row with the same `figure`. */
export interface Tested {
  figure: string;
  /** For wins: the side. */
  side?: string;
  /** The recorded games that it rests on. */
  games: number;
  /** How often the model would give a result this far from what it expects, either way. */
  chance: number;
  /** The least error of the model that so many games would catch 4 times in 5: a share, for wins. `null` if there is none. */
  gap: number | null;
}

export interface PlaytestsRecord {
  kind: 'playtests';
  games: number;
  setups: number;
  ignored: string[];
  tested: Tested[];
}
