import { deriveKey, type Key, KeyedDice } from './dice.ts';
import type { Action, AnyGame, AnyPlay, AnyRules } from './game.ts';
import type { Outcome } from './outcome.ts';

/** Decides for one side, game after game. Nothing that it learns in one game may reach the next. */
export interface Agent {
  /** Called before each game. */
  begin(): void;
  /** Returns one of `actions`, of which there are at least two, and leaves `state` as it is. */
  choose(state: unknown, actions: readonly Action[]): Action;
}

/** Watches a game without touching it. */
export interface Observer {
  /** After `setup` and after each `apply`. */
  reached(state: unknown): void;
  /** Before the agent is asked, since its search may reuse the array. */
  offered(side: number, actions: readonly Action[]): void;
  /** Before the action is applied. */
  chosen(state: unknown, side: number, action: Action): void;
}

export const DEFAULT_MAX_STEPS = 100_000;
/** Past this, whole numbers are no longer exact. */
const LARGEST_AMOUNT = 1e15;

/** The dice of a game and of each side's agent: all unrelated, and the same in every variant. */
export class MatchDice {
  readonly game: KeyedDice;
  readonly agents: readonly KeyedDice[];

  constructor(key: Key, sides: number) {
    this.game = new KeyedDice(deriveKey(key, 'game'));
    this.agents = Array.from({ length: sides }, (_, side) => new KeyedDice(deriveKey(key, `agent ${side}`)));
  }

  begin(game: number): void {
    this.game.begin(game);
    for (let side = 0; side < this.agents.length; side++) this.agents[side].begin(game);
  }
}

export function playOf(rules: AnyRules, dice: AnyPlay['dice'], emit: AnyPlay['emit']): AnyPlay {
  return { params: rules.params, tables: rules.tables, dice, emit };
}

/** One game under one set of rules, with an agent in each seat. */
export interface Match {
  readonly game: AnyGame;
  /** What queries are given: they must not reach the dice. */
  readonly rules: AnyRules;
  readonly play: AnyPlay;
  readonly agents: readonly Agent[];
  readonly maxSteps: number;
}

/** Plays from set-up to the end. Gives `undefined` for a game that was capped at `maxSteps`. */
export function playGame(match: Match, observer: Observer): Outcome | undefined {
  const { game, rules, play, agents, maxSteps } = match;
  for (let side = 0; side < agents.length; side++) agents[side].begin();

  const state = game.setup(play);
  refusePromise('setup', state);
  observer.reached(state);
  let outcome = game.outcome(state, rules);
  for (let step = 0; !outcome && step < maxSteps; step++) {
    const side = game.actor(state);
    const agent = agents[side];
    if (agent === undefined || typeof side !== 'number') throw notASide('actor', side, agents.length);
    const actions = game.actions(state, rules);
    if (!(actions?.length > 0)) throw new Error('actions gave nothing to do, yet outcome says that play goes on');

    observer.offered(side, actions);
    const action = actions.length === 1 ? actions[0] : agent.choose(state, actions);
    observer.chosen(state, side, action);
    const returned: unknown = game.apply(state, action, play);
    if (returned !== undefined) refusePromise('apply', returned);
    observer.reached(state);
    outcome = game.outcome(state, rules);
  }
  if (outcome) checkOutcome(outcome, agents.length);
  refusePromise('finish', game.finish?.(state, play));
  return outcome || undefined;
}

export function refusePromise(member: string, returned: unknown): void {
  if (returned instanceof Promise) throw new Error(`${member} returned a promise, but play does not wait for one`);
}

export function checkOutcome({ result, sides }: Outcome, count: number): void {
  if (result !== 'win' && result !== 'draw' && result !== 'defeat') {
    throw new Error('outcome must give win(…), draw(…), defeat(…) or undefined');
  }
  if (sides === undefined) return;
  if (sides.length === 0 && result !== 'defeat') throw new Error(`outcome gave a ${result} to no side at all`);
  for (let i = 0; i < sides.length; i++) {
    if (!isSide(sides[i], count)) throw notASide('outcome', sides[i], count);
  }
}

export function checkEvent(metric: string, amount: number, side: number | undefined, sides: number): void {
  if (typeof amount !== 'number' || !(Math.abs(amount) <= LARGEST_AMOUNT)) {
    throw new RangeError(`emit.${metric} was given ${shown(amount)}, but an amount is a number within ±1e15`);
  }
  if (side !== undefined && !isSide(side, sides)) throw notASide(`emit.${metric}`, side, sides);
}

export function isSide(side: number, count: number): boolean {
  return Number.isInteger(side) && side >= 0 && side < count;
}

export function notASide(source: string, side: unknown, count: number): Error {
  return new RangeError(`${source} gave the side ${shown(side)}, but a side is a number from 0 to ${count - 1}`);
}

/** Text that holds a number must not look like one. */
function shown(value: unknown): string {
  return typeof value === 'string' ? `"${value}"` : String(value);
}
