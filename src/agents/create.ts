import type { AnyGame, AnyScript } from '../engine/game.ts';
import type { Agent } from '../engine/match.ts';
import { createFilter, type Filter, withFilter } from './forbid.ts';
import { GreedyAgent } from './greedy.ts';
import { LearnerAgent, prospectsBy } from './learner/learner.ts';
import { type Model, unpack } from './learner/network.ts';
import { MctsAgent } from './mcts.ts';
import { RandomAgent } from './random.ts';
import { ScriptAgent, setKnobs } from './script.ts';
import type { Seating } from './seating.ts';
import { type AgentSpec, agentProblem, iterationsOf, scriptNamed, TRAINED } from './spec.ts';

/** `script` is the default export of the file, where `spec.use` names one. */
export function createAgent(spec: AgentSpec, seating: Seating, script?: AnyScript): Agent {
  const filter = createFilter(seating.game, spec.forbid ?? []);
  const agent = agentFor(spec, { ...seating, forbid: spec.forbid }, filter, script);
  return filter === undefined ? agent : withFilter(agent, filter);
}

function agentFor(spec: AgentSpec, seating: Seating, filter: Filter | undefined, file?: AnyScript): Agent {
  const { use, model, trained } = spec;
  const iterations = iterationsOf(use);
  if (trained !== undefined) {
    const players = trained.players.map((player) => agentFor(player, seating, filter));
    return inTurn(players, seating);
  }
  if (model !== undefined) {
    return iterations === undefined
      ? new LearnerAgent(model, seating)
      : guidedSearch(model, seating, iterations, filter);
  }
  const script = file ?? scriptNamed(seating.game, use);
  if (script !== undefined) return new ScriptAgent(use, setKnobs(script, spec.with), seating);
  if (use === 'random') return new RandomAgent(seating.dice);
  if (use === 'greedy') return new GreedyAgent(seating);
  if (iterations !== undefined) return new MctsAgent(seating, iterations, filter);
  if (use === TRAINED) throw new Error('The agent "trained" is trained by a run, and cannot play outside one.');
  throw new Error(agentProblem(seating.game, use) ?? `The agent "${use}" is not a function.`);
}

/** The game with the judgement of any learner among `agents` as its `evaluate`, if it has none of its own. */
export function withProspects(game: AnyGame, agents: readonly AgentSpec[]): AnyGame {
  const model = agents.flatMap((spec) => spec.trained?.players ?? spec).find((spec) => spec.model)?.model;
  if (model === undefined || game.evaluate !== undefined) return game;
  return changed(game, { evaluate: prospectsBy(model, game) });
}

/** By the game's number, so that all the sides of one game come from the same training. */
function inTurn(players: readonly Agent[], { dice }: Seating): Agent {
  const current = () => players[dice.gameNumber % players.length];
  return { begin: () => current().begin(), choose: (state, actions) => current().choose(state, actions) };
}

/** Search in which the learner stands in for the game's first script and for its `evaluate`. */
function guidedSearch(model: Model, seating: Seating, iterations: number, filter: Filter | undefined): Agent {
  const weights = unpack(model.weights);
  // The worlds that search hands over have had their secrets redrawn already.
  const game = changed(seating.game, { resample: undefined });
  const guides = Array.from(
    { length: model.layout.sides },
    (_, side) => new LearnerAgent(model, { ...seating, game, side }, weights),
  );
  const guide: AnyScript = (world, actions, { side }) => guides[side].choose(world, actions);
  const guided = changed(seating.game, { evaluate: prospectsBy(model, game), agents: { guide } });
  const search = new MctsAgent({ ...seating, game: guided }, iterations, filter);
  return {
    begin() {
      for (const agent of [search, ...guides]) agent.begin();
    },
    choose: (state, actions) => search.choose(state, actions),
  };
}

/** A game may be frozen, or an instance of a class, so it is neither assigned to nor spread. */
function changed(game: AnyGame, members: Partial<AnyGame>): AnyGame {
  return Object.create(game, Object.getOwnPropertyDescriptors(members));
}
