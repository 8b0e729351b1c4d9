/**
 * `random`, `greedy`, `mcts`, `mcts:500`, one of the game's own agents, or the path of a file; or one of those with
 * kinds of action that it may take only when nothing else is left.
 */
export type AgentInput = string | { use?: string; forbid?: string | readonly string[] };

/** One agent for all, a list by side, or a map by side name (the other sides keep the default). */
export type AgentsInput = AgentInput | readonly AgentInput[] | Readonly<Record<string, AgentInput>>;

/** Values in place of the game's defaults, by name, in groups, or by path: `{ 'units.tank.cost': 90 }`. */
export type ParamsInput = Readonly<Record<string, unknown>>;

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
}
