import type { AgentSpec } from '../agents/spec.ts';
import type { AnyGame } from '../engine/game.ts';
import type { Settings } from '../engine/param-paths.ts';
import type { Study } from '../studies/index.ts';

/** One way to play: plain data, checked, and enough for any worker to play it. */
export interface Variant {
  name: string;
  /** A built-in game's name, or a path from the experiment's folder that starts with `./` or `../`. */
  game: string;
  /** What differs from the game's defaults. Spreadsheets have been read into cells. */
  params: Settings;
  /** One for each side. */
  agents: AgentSpec[];
  /** The values that a study gave it, by path. Each becomes a `param.<path>` column of the win rates. */
  swept?: Record<string, string | number | boolean>;
}

/** A number that each game yields, to be averaged. Sides are matched by name. */
export type Measure =
  | { score: string }
  | { side: string; minus?: string }
  | { ending: string }
  | { metric: string; side?: string; subject?: string };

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
  study?: Study;
  /** Stop once the intervals reach no further than this either way; `games` is then the ceiling. */
  precision?: number;
  expect?: Expectation[];
  crossCheck?: Repeat[];
}

/** A balance test. Its ends count as inside. */
export interface Expectation {
  measure: Measure;
  between: [low: number, high: number];
}

/** The same question, with another agent in place of the experiment's. */
export interface Repeat {
  agent: string;
  base: Variant;
  study?: Study;
}

/** An experiment with all that it refers to. */
export interface LoadedExperiment {
  experiment: Experiment;
  /** The absolute folder that the experiment's paths start from. */
  folder: string;
  /** By `Variant.game`. */
  games: ReadonlyMap<string, AnyGame>;
  rules: RulesStamp;
  warnings: string[];
}

/** Tells whether the rules are still those that a result was played under. */
export interface RulesStamp {
  /** Covers the tool's version and every file below. */
  hash: string;
  /** The hash of each game file, agent file, file that they import, and spreadsheet, by path from the folder. */
  files: Record<string, string>;
}
