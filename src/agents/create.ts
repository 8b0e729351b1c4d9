import type { AnyScript } from '../engine/game.ts';
import type { Agent } from '../engine/match.ts';
import { createFilter, type Filter, withFilter } from './forbid.ts';
import { GreedyAgent } from './greedy.ts';
import { MctsAgent } from './mcts.ts';
import { RandomAgent } from './random.ts';
import { ScriptAgent, setKnobs } from './script.ts';
import type { Seating } from './seating.ts';
import { type AgentSpec, agentProblem, iterationsOf, scriptNamed } from './spec.ts';

/** `script` is the default export of the file, where `spec.use` names one. */
export function createAgent(spec: AgentSpec, seating: Seating, script?: AnyScript): Agent {
  const filter = createFilter(seating.game, spec.forbid ?? []);
  const agent = agentNamed(
    spec.use,
    { ...seating, forbid: spec.forbid },
    filter,
    script ?? scriptNamed(seating.game, spec.use),
  );
  return filter === undefined ? agent : withFilter(agent, filter);
}

function agentNamed(use: string, seating: Seating, filter: Filter | undefined, script: AnyScript | undefined): Agent {
  if (script !== undefined) return new ScriptAgent(use, setKnobs(script), seating);
  if (use === 'random') return new RandomAgent(seating.dice);
  if (use === 'greedy') return new GreedyAgent(seating);
  const iterations = iterationsOf(use);
  if (iterations !== undefined) return new MctsAgent(seating, iterations, filter);
  throw new Error(agentProblem(seating.game, use) ?? `The agent "${use}" is not a function.`);
}
