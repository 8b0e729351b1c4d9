import type { AnyGame } from '../engine/game.ts';
import type { Measure } from './measures.ts';
import type { CheckedVariant, Variant } from './variants.ts';

/** What the user asked for, checked and with every default filled in. Plain data, with no absolute path. */
export interface Experiment {
  /** The experiment file's name without its extension, or the game's. Safe as a folder's name. */
  name: string;
  title?: string;
  seed: string;
  games: number;
  maxSteps: number;
  /** In seconds. */
  gameTimeout: number;
  /** The variant called `base`, which a study's variants start from. */
  base: Variant;
  /** The plan of its study. That of a study which repeats this one stands under its own key. */
  study?: { kind: string };
  /** Stop once the intervals reach no further than this either way; `games` is then the ceiling. */
  precision?: number;
  expect?: Expectation[];
}

/** A balance test. Its ends count as inside. */
export interface Expectation {
  measure: Measure;
  between: [low: number, high: number];
}

/** An experiment with all that it refers to. */
export interface LoadedExperiment {
  experiment: Experiment;
  /** The absolute folder that the experiment's paths start from. */
  folder: string;
  /** The files that were read but are no rules, the experiment's own among them, by path from that folder. */
  sources?: ReadonlyMap<string, Uint8Array>;
  /** By `Variant.game`. */
  games: ReadonlyMap<string, AnyGame>;
  base: CheckedVariant;
  rules: RulesStamp;
  warnings: string[];
}

/** Tells whether the rules are still those that a result was played under. */
export interface RulesStamp {
  /** Covers all that is below. */
  hash: string;
  /** The hash of each game file, agent file, file that they import, and spreadsheet, by path from the folder. */
  files: Record<string, string>;
  /** The hash of each part of evenkeel that decides play, such as `games/arcade`. Release 0.1.0 wrote none. */
  code?: Record<string, string>;
}
