import type { Measure } from '../input/experiment.ts';

/**
 * `random`, `greedy`, `mcts`, `mcts:500`, one of the game's own agents, or the path of a file; or one of those with
 * kinds of action that it may take only when nothing else is left.
 */
export type AgentInput = string | { use?: string; forbid?: string | readonly string[] };

/** One agent for all, a list by side, or a map by side name (the other sides keep the default). */
export type AgentsInput = AgentInput | readonly AgentInput[] | Readonly<Record<string, AgentInput>>;

/** Values in place of the game's defaults, by name, in groups, or by path: `{ 'units.tank.cost': 90 }`. */
export type ParamsInput = Readonly<Record<string, unknown>>;

/** A side's score (a win is 1 and a draw ½), its win rate or lead, the share of an ending, or a metric's mean total per game. */
export type MeasureInput = Measure;

/** What an experiment file holds. Given as an object, its paths start from the current folder. */
export interface ExperimentInput {
  /** A built-in game's name, or the path of a game's file. */
  game: string;
  /** The question that the experiment asks; it heads the report. */
  title?: string;
  /** The same seed plays the same games. The default is 1. */
  seed?: string | number;
  /** For each variant. The default is 1000. */
  games?: number;
  /** Actions after which a game is stopped and counted as capped. The default is 100,000. */
  maxSteps?: number;
  /** Seconds for which one game may hang before the run stops. The default is 60. */
  gameTimeout?: number;
  params?: ParamsInput;
  agents?: AgentsInput;
  /** Stop once the measure's interval reaches no further than this either way. `games` is then the ceiling. */
  precision?: number;
  /** Repeat with each of these in place of `agents`, and flag the conclusions that change. */
  crossCheck?: readonly AgentInput[];
  /** Balance tests: each measure must lie between its two ends in every variant. */
  expect?: readonly (MeasureInput & { between: readonly number[] })[];
  /** Play variants on the same dice, and say how each differs from the first. */
  compare?: {
    /** By name, the baseline first. JavaScript puts keys such as `'300'` first, in rising order, whatever was written. */
    variants: Readonly<Record<string, { params?: ParamsInput; agents?: AgentsInput; game?: string }>>;
    measure?: MeasureInput;
    /** The smallest difference that matters. The default is 0.02 for a rate, and 2% of the baseline for a metric. */
    margin?: number;
  };
  /** Play every combination of these values, given by path as a list or a range. */
  sweep?: {
    params: Readonly<Record<string, readonly unknown[] | { from: number; to: number; step?: number }>>;
    measure?: MeasureInput;
  };
  /** Find the costs that make armies of equal points even. `games` is the budget of the whole search. */
  price?: {
    /** The force parameters of the first and the second side. */
    forces: readonly string[];
    /** The points that an army may spend. */
    budget: number;
    /** The unit that keeps its cost, and so sets the scale. */
    anchor: string;
    /** The column that holds the costs. The default is `cost`. */
    column?: string;
    /** The rows to field and price. The default is all. */
    units?: readonly string[];
  };
  /** Find the value of one number that brings a measure to its target. The range is the parameter's own by default. */
  tune?: { param: string; from?: number; to?: number; measure?: MeasureInput; target?: number };
  /** Play armies or agents all against all, in both seatings. `forces` names the first and the second side's force. */
  matchups?: {
    forces?: readonly string[];
    entrants: Readonly<
      Record<string, { force?: readonly string[] | Readonly<Record<string, number>>; agent?: AgentInput }>
    >;
  };
  /** Move each parameter alone, and rank the effects. The default is every interpreted or invented rule. */
  sensitivity?: { params?: readonly string[]; measure?: MeasureInput; margin?: number };
}
