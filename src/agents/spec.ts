import type { AnyGame, AnyScript } from '../engine/game.ts';
import { unknownName } from '../engine/nearest.ts';

/** Which agent takes a seat. */
export interface AgentSpec {
  /** `random`, `greedy`, `mcts`, `mcts:500`, a script's name, or a path that starts with `./` or `../`. */
  use: string;
  /** Kinds of action that it takes only when nothing else is left. */
  forbid?: string[];
}

/** How results name an agent. */
export function agentLabel({ use, forbid = [] }: AgentSpec): string {
  return forbid.length === 0 ? use : `${use} without ${forbid.join(' or ')}`;
}

export function isAgentFile({ use }: AgentSpec): boolean {
  return use.startsWith('./') || use.startsWith('../');
}

const GENERAL = ['random', 'greedy', 'mcts'];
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
  const [name] = use.split(':');
  if (name === 'mcts' && name !== use) {
    return `The budget in "${use}" must be a whole number of iterations from 1 to ${MAX_ITERATIONS}, such as mcts:500.`;
  }
  if (names.includes(name)) return `Only mcts takes a budget. Write "${name}", not "${use}".`;
  if (/\.[cm]?[jt]s$/.test(use)) return `Unknown agent "${use}". The path of an agent's file starts with ./ or ../.`;
  return unknownName('agent', use, names);
}

function scriptNames(game: AnyGame): string[] {
  return Object.keys(game.agents ?? {});
}
