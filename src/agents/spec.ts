import type { AnyGame, AnyScript } from '../engine/game.ts';
import { unknownName } from '../engine/nearest.ts';
import { type Knobs, type KnobValues, partsOf } from '../engine/script.ts';
import type { Summary } from '../stats/sample.ts';
import type { Model } from './learner/network.ts';

/** Which agent takes a seat. */
export interface AgentSpec {
  /** `random`, `greedy`, `mcts`, `mcts:500`, `trained`, a script's name, or a path that starts with `./` or `../`. */
  use: string;
  /** Kinds of action that it takes only when nothing else is left. */
  forbid?: string[];
  /** Values for a script's knobs. */
  with?: KnobValues;
  /** From a player's file: values for the knobs on each side, by the side's name. Seating turns them into `with`. */
  bySide?: Record<string, KnobValues>;
  /** A learned network. It plays as `learner`, or guides `mcts`. */
  model?: Model;
  /** What results call it, if not by `use` and `with`: the path of a player's file, say. */
  label?: string;
  /** For `trained`: the budget of each training, and the script or `learner` that is trained. */
  games?: number;
  agent?: string;
  /** For `trained`, once it has been. */
  trained?: Trained;
}

export interface Trained {
  /** One from each training. They take the games in turn. */
  players: AgentSpec[];
  /** Game by game, what a further round of training added to the first player's score. */
  furtherGain: Summary;
}

/** How results name an agent. */
export function agentLabel({ use, forbid = [], with: knobs = {}, label, games, agent }: AgentSpec): string {
  const settings = Object.entries(knobs).map(([name, value]) => `${name} ${value}`);
  const details = [...settings, ...(agent ? [agent] : []), ...(games ? [`${games} games`] : [])];
  const name = label ?? (details.length === 0 ? use : `${use} (${details.join(', ')})`);
  return forbid.length === 0 ? name : `${name} without ${forbid.join(' or ')}`;
}

export function isAgentFile({ use }: AgentSpec): boolean {
  return use.startsWith('./') || use.startsWith('../');
}

export const LEARNER = 'learner';
export const TRAINED = 'trained';
const GENERAL = ['random', 'greedy', 'mcts', TRAINED];
const DEFAULT_ITERATIONS = 200;
const MAX_ITERATIONS = 1_000_000;

export function defaultAgent(game: AnyGame): AgentSpec {
  return { use: scriptNames(game)[0] ?? 'mcts' };
}

/** The game's scripts, then the agents that play any game. */
export function agentNames(game: AnyGame): string[] {
  return [...new Set([...scriptNames(game), ...GENERAL])];
}

/** A game's own script wins a clash of names, so that a new general agent can never change a game's results. */
export function scriptNamed(game: AnyGame, use: string): AnyScript | undefined {
  return scriptNames(game).includes(use) ? game.agents?.[use] : undefined;
}

/** Whether it stands for players that each variant trains for itself. */
export function isTrained(game: AnyGame, { use }: Partial<AgentSpec>): boolean {
  return use === TRAINED && scriptNamed(game, use) === undefined;
}

/** `files` holds the scripts that are files, by their paths. */
export function knobsOf(game: AnyGame, use: string, files?: ReadonlyMap<string, AnyScript>): Knobs {
  const script = files?.get(use) ?? scriptNamed(game, use);
  return script === undefined ? {} : partsOf(script).knobs;
}

/** What is trained unless the user says: the default script if it has knobs, or else the learner. */
export function defaultTrainee(game: AnyGame): string {
  const { use } = defaultAgent(game);
  return Object.keys(knobsOf(game, use)).length > 0 ? use : LEARNER;
}

/** The budget of `mcts` or `mcts:N`; `undefined` for anything else. */
export function iterationsOf(use: string): number | undefined {
  if (use === 'mcts') return DEFAULT_ITERATIONS;
  const iterations = Number(/^mcts:(\d+)$/.exec(use)?.[1]);
  return iterations >= 1 && iterations <= MAX_ITERATIONS ? iterations : undefined;
}

/** Why `use` names no agent for this game. Whether a file exists is not checked here. */
export function agentProblem(game: AnyGame, use: string): string | undefined {
  const names = agentNames(game);
  if (isAgentFile({ use }) || names.includes(use) || iterationsOf(use) !== undefined) return undefined;
  if (use === LEARNER) {
    return 'The learner cannot play until it is trained. Write "trained", or the path of a player.json that train wrote.';
  }
  const [name] = use.split(':');
  if (name === 'mcts' && name !== use) {
    return `The budget in "${use}" must be a whole number of iterations from 1 to ${MAX_ITERATIONS}, such as mcts:500.`;
  }
  if (name === TRAINED) return `Write { use: trained, games: 20000 }, not "${use}".`;
  if (names.includes(name)) return `Only mcts takes a budget. Write "${name}", not "${use}".`;
  if (/\.[cm]?[jt]s$/.test(use)) return `Unknown agent "${use}". The path of an agent's file starts with ./ or ../.`;
  return unknownName('agent', use, names);
}

function scriptNames(game: AnyGame): string[] {
  return Object.keys(game.agents ?? {});
}
