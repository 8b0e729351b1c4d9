import type { GameResult } from '../engine/outcome.ts';
import type { Variant } from '../input/variants.ts';
import type { Conditions } from '../play/batch.ts';
import { JOB, VARIANT } from '../play/heartbeat.ts';

/** The members of a game that only illustrate it. A fault in one costs the picture, and never the game. */
export const EXTRAS = ['describe', 'scene', 'evaluate'] as const;
export type Extra = (typeof EXTRAS)[number];

// A task has one job and one variant, so those places in its heartbeat are free for other news.
/** The extra being called, counted from 1; or 0. */
export const EXTRA = JOB;
/** How many actions have been applied. */
export const STEP = VARIANT;

interface Setting extends Pick<Conditions, 'seed' | 'maxSteps' | 'folder'> {
  variant: Variant;
  /** Extras that are not to be called, each with the reason. */
  barred: Partial<Record<Extra, string>>;
}

export interface RecordTask extends Setting {
  game: number;
  /** The most steps to keep. */
  room: number;
}

export interface SurveyTask extends Setting {
  games: number[];
  /** The sides on each team. */
  teams: number[][];
}

/** How one game of a sample went. */
export interface Course {
  game: number;
  length: number;
  result: GameResult;
  reason: string;
  winners: number[];
  lead?: Lead;
}

export interface Lead {
  /** Each team's prospects at even stages, from the set-up to just before the last action. */
  stages: number[][];
  /** The team that was clearly ahead at each stage, or `null`. */
  leaders: (number | null)[];
  changes: number;
  /** The furthest that each team fell behind, beyond any gap that it began with. */
  deficits: number[];
}

export interface Survey {
  courses: Course[];
  /** Why no game has a `lead`, though the game has `evaluate`. */
  fault?: string;
}
