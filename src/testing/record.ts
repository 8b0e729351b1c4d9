import { createAgent } from '../agents/create.ts';
import { scriptNamed } from '../agents/spec.ts';
import { createCopier } from '../engine/copy.ts';
import { deriveKey, KeyedDice } from '../engine/dice.ts';
import type { Action, AnyGame, AnyScript } from '../engine/game.ts';
import { type Check, changeIn, changeText, snapshotOf } from './check-state.ts';
import { brief, CheckedMatch, type Decision, type View } from './checked-match.ts';
import { FaultError, messageOf } from './faults.ts';
import type { Snapshot } from './snapshot.ts';

/** Only the opening of a very long game is kept to be played again. */
const MOST_STEPS_KEPT = 5000;
/** A state of no more objects is inspected at every step, and a larger one at a share of them. */
const SMALL_STATE = 12;
const ROUNDING = 1e-9;

export interface Step {
  view: View;
  /** Left out at the end of the game. */
  action?: Action;
  /** Only where the step was inspected. */
  snapshot?: Snapshot;
}

export interface Recording {
  number: number;
  players: Players;
  steps: Step[];
  /** The number of actions applied. */
  length: number;
  isCapped: boolean;
  /** What `finish` emitted. */
  closing: string[];
}

/** Plays a game for the first time, looking for the faults that show in a single position. */
export function* record(check: Check, number: number, players: Players): Generator<void, Recording> {
  const match = new CheckedMatch(check, number);
  const decide = seat(check, match, players);
  const sampler = new KeyedDice(deriveKey(check.key, number));
  const steps: Step[] = [];
  let share = 1;
  for (let length = 0; ; length++) {
    const isKept = length < MOST_STEPS_KEPT;
    const snapshot = isKept && sampler.chance(share) ? match.inspect() : undefined;
    const view = match.look();
    if (snapshot !== undefined) {
      share = Math.min(1, SMALL_STATE / snapshot.size);
      inspectPosition(check, match, view);
    }
    if ('outcome' in view || length === check.maxSteps) {
      if (isKept) steps.push({ view, snapshot });
      return { number, players, steps, length, isCapped: !('outcome' in view), closing: match.finish() };
    }
    const action = decide(view);
    if (snapshot !== undefined) inspectAction(check, match, action);
    if (isKept) steps.push({ view, action, snapshot });
    match.apply(action);
    yield;
  }
}

function inspectPosition({ game, rules, sides, findings }: Check, match: CheckedMatch, view: View): void {
  const { state } = match;
  try {
    if (game.copy === undefined) createCopier(game, rules)(state);
  } catch (refusal) {
    throw new FaultError('uncopyable', `${messageOf(refusal)}.`);
  }
  if (game.scene !== undefined) match.query('scene', () => game.scene?.(state, rules));
  if (game.evaluate === undefined || 'outcome' in view) return;
  for (let side = 0; side < sides; side++) {
    const prospects = match.query('evaluate', () => game.evaluate?.(state, side, rules)) as number;
    if (prospects >= -ROUNDING && prospects <= 1 + ROUNDING) continue;
    findings.add('evaluate', `evaluate gave ${brief(prospects)} for side ${side}.`);
  }
}

function inspectAction({ game, rules, findings }: Check, match: CheckedMatch, action: Action): void {
  // A script's own changes have been reported already.
  match.inspect();
  const askText = (member: string, ask: () => unknown) => {
    const text = match.query(member, ask);
    if (typeof text === 'string') return;
    findings.add('text', `${member} gave ${brief(text)} for the action ${brief(action)}.`, { topic: member });
  };
  if (game.kind !== undefined) askText('kind', () => game.kind?.(action));
  if (game.describe !== undefined) askText('describe', () => game.describe?.(match.state, action, rules));
}

/** Who plays a game of a check. */
export interface Players {
  agent: string;
  /** The share of decisions made at random, which leads the agent into positions that it would not reach. */
  randomShare?: number;
  /** A slow agent hands over to random play after this many decisions. */
  decisions?: number;
}

export function labelOf({ agent, randomShare, decisions }: Players): string {
  return randomShare === undefined && decisions === undefined ? agent : `${agent} and random`;
}

/** Seats the agent on every side, and gives the function that decides for them. */
export function seat(check: Check, match: CheckedMatch, players: Players): (decision: Decision) => Action {
  const { rules, maxSteps, findings } = check;
  const { agent: use, randomShare = 0, decisions = Infinity } = players;
  const game = randomShare > 0 ? withScriptsForgiven(check) : check.game;
  const member = `the agent "${use}"`;
  const script = scriptNamed(game, use);
  const watchedScript = script && watched(check, match, member, script);
  const matchDice = match.matchDice.agents;
  const agents = matchDice.map((dice, side) =>
    createAgent({ use }, { game, rules, side, dice, maxSteps }, watchedScript),
  );
  for (const agent of agents) agent.begin();

  let decided = 0;
  return ({ actor, actions }) => {
    if (actions.length === 1) return actions[0];
    const dice = matchDice[actor].stream('whims');
    if (decided >= decisions || dice.chance(randomShare)) {
      // Its plan is void, as when search overrules a script.
      agents[actor].begin();
      return dice.pick(actions);
    }
    decided++;
    return findings.call(member, () => agents[actor].choose(match.state, [...actions]));
  };
}

/** A script that is lost where others have led it spoils no result: search overrules an illegal choice, and a throw is loud. */
function withScriptsForgiven({ game, findings }: Check): AnyGame {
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
function watched(check: Check, match: CheckedMatch, member: string, script: AnyScript): AnyScript {
  return (state, actions, place) => {
    const before = match.snapshot && snapshotOf(check, state);
    const action = script(state, actions, place);
    const change = before && changeIn(check, before, state);
    if (change) check.findings.add('mutation', `${member} changed ${changeText(change)}.`, { topic: member });
    return action;
  };
}
