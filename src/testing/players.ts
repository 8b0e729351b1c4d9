import { createAgent } from '../agents/create.ts';
import { scriptNamed } from '../agents/spec.ts';
import type { Action, AnyGame, AnyScript } from '../engine/game.ts';
import { changeIn, changeText, type Examination, snapshotOf } from './examination.ts';
import { messageOf } from './faults.ts';
import type { Decision, Sitting } from './sitting.ts';

/** Who plays a game of a check. */
export interface LineUp {
  agent: string;
  /** The share of decisions made at random, which leads the agent into positions that it would not reach. */
  whims?: number;
  /** A slow agent hands over to random play after this many decisions. */
  decisions?: number;
}

export function labelOf({ agent, whims, decisions }: LineUp): string {
  return whims === undefined && decisions === undefined ? agent : `${agent} and random`;
}

/** Seats the agent on every side, and gives the function that decides for them. */
export function seat(exam: Examination, sitting: Sitting, lineUp: LineUp): (decision: Decision) => Action {
  const { rules, maxSteps, findings } = exam;
  const { agent: use, whims = 0, decisions = Infinity } = lineUp;
  const game = whims > 0 ? withScriptsForgiven(exam) : exam.game;
  const member = `the agent "${use}"`;
  const script = scriptNamed(game, use);
  const watchedScript = script && watched(exam, sitting, member, script);
  const matchDice = sitting.matchDice.agents;
  const agents = matchDice.map((dice, side) =>
    createAgent({ use }, { game, rules, side, dice, maxSteps }, watchedScript),
  );
  for (const agent of agents) agent.begin();

  let decided = 0;
  return ({ actor, actions }) => {
    if (actions.length === 1) return actions[0];
    const dice = matchDice[actor].stream('whims');
    if (decided >= decisions || dice.chance(whims)) {
      // Its plan is void, as when search overrules a script.
      agents[actor].begin();
      return dice.pick(actions);
    }
    decided++;
    return findings.call(member, () => agents[actor].choose(sitting.state, [...actions]));
  };
}

/** A script that is lost where others have led it spoils no result: search overrules an illegal choice, and a throw is loud. */
function withScriptsForgiven({ game, findings }: Examination): AnyGame {
  const forgiven =
    (name: string, script: AnyScript): AnyScript =>
    (state, actions, place) => {
      const legal = [...actions];
      try {
        const action = script(state, actions, place);
        if (legal.includes(action)) return action;
      } catch (thrown) {
        const when = `The agent "${name}" threw when it joined game ${findings.game} midway, with an empty memory`;
        findings.warn('script', `${when}: ${messageOf(thrown)}. mcts asks that of it, and would fail.`);
      }
      return legal[0];
    };
  const scripts = Object.entries(game.agents ?? {}).map(([name, script]) => [name, forgiven(name, script)]);
  return Object.assign(Object.create(game), { agents: Object.fromEntries(scripts) });
}

/** Watches the state that the script is given, which may be a resampled copy: search goes on to play with that. */
function watched(exam: Examination, sitting: Sitting, member: string, script: AnyScript): AnyScript {
  return (state, actions, place) => {
    const before = sitting.snapshot && snapshotOf(exam, state);
    const action = script(state, actions, place);
    const change = before && changeIn(exam, before, state);
    if (change) exam.findings.add('mutation', `${member} changed ${changeText(change)}.`, { topic: member });
    return action;
  };
}
