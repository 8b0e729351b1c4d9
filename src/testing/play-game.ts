import { createAgent } from '../agents/create.ts';
import { type AgentSpec, agentProblem, defaultAgent } from '../agents/spec.ts';
import { randomListsOf } from '../armies/legal-lists.ts';
import {
  type Action,
  type AnyGame,
  type AnyScript,
  type AnyValues,
  type Game,
  objectionsTo,
  type Rules,
  rulesOf,
  type Script,
  sidesOf,
} from '../engine/game.ts';
import { checkEvent, DEFAULT_MAX_STEPS, MatchDice, playGame as playMatch, playOf } from '../engine/match.ts';
import { createEmit } from '../engine/metrics.ts';
import { unknownName } from '../engine/nearest.ts';
import type { Outcome } from '../engine/outcome.ts';
import { resolveParams } from '../engine/resolve-params.ts';
import { runKey } from '../engine/seed.ts';
import { Problems } from '../input/problems.ts';
import { layersOf } from '../input/read-params.ts';
import { Sheets } from '../input/sheets/sheet-layer.ts';
import { pathName, treeOf, Written } from '../input/written.ts';

/** As an experiment's `params`: by path or in groups, and a table may be a sheet's path from the current folder. */
export type ParamsGiven = Readonly<Record<string, unknown>>;

/** A name such as `mcts:500` or one of the game's scripts, a function, or `{ use, forbid }`. */
type AgentGiven<S> = string | S | (Omit<AgentSpec, 'use'> & { use: string | S });

export interface PlayOptions<S> {
  params?: ParamsGiven;
  /** One for all sides, a list by side, or a map by side name. Default: the game's first script, or `mcts`. */
  agents?: AgentGiven<S> | readonly AgentGiven<S>[] | Readonly<Record<string, AgentGiven<S>>>;
  /** Default 1. */
  seed?: string | number;
  /** Which game of a run with that seed to play. Default 0. */
  game?: number;
  /** Default 100,000. */
  maxSteps?: number;
}

export interface PlayedGame<State, A> {
  /** As the game ended. */
  state: State;
  /** `undefined` if the game was stopped at `maxSteps`. */
  outcome: Outcome | undefined;
  /** The names of the sides that won. */
  winners: string[];
  actions: { side: number; action: A }[];
  /** All that the game emitted, in order. */
  events: { metric: string; amount: number; side?: number; subject?: string }[];
  /** About the sheets that were read. */
  warnings: string[];
}

/** Reads parameters as an experiment does. Throws a `RangeError` with a line for each problem. */
export function readParams(game: AnyGame, params: ParamsGiven = {}): { values: AnyValues; warnings: string[] } {
  const problems = new Problems();
  const place = (path: readonly (string | number)[]) => pathName(['params', ...path]);
  const written = new Written({ problems, folder: process.cwd(), place }, treeOf(params));
  const layers = layersOf(game, [written], new Sheets(new Map()));
  const resolved = resolveParams(game.params, ...layers.map((layer) => layer.settings));
  for (const { place, message } of resolved.problems) {
    const [layer, ...keys] = place;
    if (layer === undefined) written.report(message);
    else layers[layer as number].report(keys, message);
  }
  if (problems.count > 0) throw new RangeError(problems.toError().message);
  return { values: resolved.values, warnings: problems.warnings };
}

function validRules(game: AnyGame, values: AnyValues) {
  const objections = objectionsTo(game, values);
  if (objections.length > 0) throw new RangeError(objections.join('\n'));
  return rulesOf(game, values);
}

/**
 * The `{ params, tables }` that a game's functions are given, for testing one of them alone.
 * @example game.actions(state, rulesFor(game, { units: 'army.csv' }))
 */
export function rulesFor<State, A extends Action, P, Tables, M>(
  typedGame: Game<State, A, P, Tables, M>,
  params?: ParamsGiven,
): Rules<P, Tables> {
  const game = typedGame as unknown as AnyGame;
  return validRules(game, readParams(game, params).values) as unknown as Rules<P, Tables>;
}

/**
 * Plays one game in this process, with the dice that it has in a run. What the game throws is thrown.
 * @example playGame(game, { agents: [(state, actions) => actions[0], 'random'], seed: 7 }).winners
 */
export function playGame<State, A extends Action, P, Tables, M>(
  typedGame: Game<State, A, P, Tables, M>,
  options: PlayOptions<NoInfer<Script<State, A, P, Tables>>> = {},
): PlayedGame<State, A> {
  const game = typedGame as unknown as AnyGame;
  const { params, agents: given, seed = 1, game: number = 0, maxSteps = DEFAULT_MAX_STEPS, ...others } = options;
  for (const name of Object.keys(others)) {
    throw new RangeError(unknownName('option', name, ['params', 'agents', 'seed', 'game', 'maxSteps']));
  }
  checkWhole('game', number, 0);
  checkWhole('maxSteps', maxSteps, 1);
  const { values, warnings } = readParams(game, params);
  const rules = validRules(game, randomListsOf(game, values)?.valuesFor(runKey(seed), number) ?? values);
  const sides = sidesOf(game, values).map(({ name }) => name);
  const dice = new MatchDice(runKey(seed), sides.length);
  const agents = bySide(given as PlayOptions<AnyScript>['agents'], sides).map((agent = defaultAgent(game), side) => {
    const { use, ...spec } = typeof agent === 'object' ? agent : { use: agent };
    const problem = typeof use === 'function' ? undefined : agentProblem(game, String(use));
    if (problem !== undefined) throw new RangeError(problem);
    const seating = { game, rules, side, dice: dice.agents[side], maxSteps };
    if (typeof use === 'string') return createAgent({ ...spec, use }, seating);
    return createAgent({ ...spec, use: use.name || sides[side] }, seating, use);
  });

  const events: PlayedGame<State, A>['events'] = [];
  const emit = createEmit(game.metrics, (metric) => (amount, side, subject) => {
    checkEvent(metric, amount, side, sides.length);
    events.push({ metric, amount, side, subject });
  });
  const actions: PlayedGame<State, A>['actions'] = [];
  let state: unknown;
  dice.begin(number);
  const outcome = playMatch(
    { game, rules, agents, maxSteps, play: playOf(rules, dice.game, emit) },
    {
      reached(now) {
        state = now;
      },
      offered() {},
      chosen: (_state, side, action) => actions.push({ side, action: action as A }),
    },
  );
  const winners = sides.filter((_, side) => outcome?.result === 'win' && outcome.sides?.includes(side));
  return { state: state as State, outcome, winners, actions, events, warnings };
}

export function checkWhole(name: string, count: number, least: number): void {
  if (Number.isInteger(count) && count >= least) return;
  throw new RangeError(`${name} must be a whole number from ${least}, not ${count}`);
}

function bySide(agents: PlayOptions<AnyScript>['agents'], sides: string[]): (AgentGiven<AnyScript> | undefined)[] {
  if (Array.isArray(agents)) {
    if (agents.length === sides.length) return agents;
    throw new RangeError(`Give one agent for each side (${sides.join(', ')}), not a list of ${agents.length}.`);
  }
  const isOne = typeof agents !== 'object' || ('use' in agents && !sides.includes('use'));
  if (isOne) return sides.map(() => agents as AgentGiven<AnyScript> | undefined);
  const unknown = Object.keys(agents).find((name) => !sides.includes(name));
  if (unknown !== undefined) throw new RangeError(unknownName('side', unknown, sides));
  return sides.map((name) => (agents as Record<string, AgentGiven<AnyScript>>)[name]);
}
