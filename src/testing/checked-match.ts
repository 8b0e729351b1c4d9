import { inspect, isDeepStrictEqual } from 'node:util';
import type { Action, AnyPlay } from '../engine/game.ts';
import { checkEvent, checkOutcome, isSide, MatchDice, notASide, playOf, refusePromise } from '../engine/match.ts';
import { createEmit, type Emitter } from '../engine/metrics.ts';
import type { Outcome } from '../engine/outcome.ts';
import { type Check, changeIn, changeText, snapshotOf, storageOf } from './check-state.ts';
import { FaultError, messageOf } from './faults.ts';
import type { Snapshot } from './snapshot.ts';

export interface Decision {
  actor: number;
  actions: Action[];
}

/** All that the runner can see of a position, and what was emitted on the way from the last. */
export type View = { emitted: string[] } & (Decision | { outcome: Outcome });

/** One game in progress, with each answer of the rules held to the contract. */
export class CheckedMatch {
  readonly matchDice: MatchDice;
  state: unknown;
  /** While there is one, each query is compared with it. */
  snapshot: Snapshot | undefined = undefined;
  private readonly check: Check;
  private readonly play: AnyPlay;
  private emitted: string[] = [];

  constructor(check: Check, number: number) {
    const { game, rules, findings } = check;
    this.check = check;
    this.matchDice = new MatchDice(check.key, check.sides);
    this.matchDice.begin(number);
    const emit = createEmit(game.metrics, (metric) => this.emitter(metric));
    this.play = playOf(rules, this.matchDice.game, emit);
    findings.step = 0;
    this.state = findings.call('setup', () => game.setup(this.play));
  }

  /** Watches for changes to the state, until the next action. */
  inspect(): Snapshot {
    this.snapshot = snapshotOf(this.check, this.state);
    return this.snapshot;
  }

  look(): View {
    const { game, rules, sides } = this.check;
    const { state, emitted } = this;
    const outcome = this.query('outcome', () => game.outcome(state, rules));
    if (outcome) return { emitted, outcome: checkedOutcome(outcome, sides) };
    const actor = this.query('actor', () => game.actor(state));
    if (!isSide(actor, sides)) throw new FaultError('actor', `${notASide('actor', actor, sides).message}.`);
    return { emitted, actor, actions: this.checkedActions(this.query('actions', () => this.actions())) };
  }

  apply(action: Action): void {
    const { game, findings } = this.check;
    this.snapshot = undefined;
    this.emitted = [];
    findings.call('apply', () => refusePromise('apply', game.apply(this.state, action, this.play)));
    findings.step++;
  }

  /** Gives the closing metrics. */
  finish(): string[] {
    this.emitted = [];
    this.check.findings.call('finish', () => this.check.game.finish?.(this.state, this.play));
    return this.emitted;
  }

  /** Runs a function that must leave the state as it is. */
  query<Answer>(member: string, ask: () => Answer): Answer {
    const { check, snapshot } = this;
    const answer = check.findings.call(member, ask);
    const change = snapshot && changeIn(check, snapshot, this.state);
    if (change) {
      check.findings.add('mutation', `${member} changed ${changeText(change)}.`, { topic: member });
      this.inspect();
    }
    return answer;
  }

  /** Notes the list as scratch space if it is in the state, and all that `actions` changed. */
  private actions(): readonly Action[] {
    const { game, rules, scratch } = this.check;
    const { snapshot, state } = this;
    const ask = () => game.actions(state, rules);
    const actions = ask();
    if (snapshot === undefined || !isList(actions) || scratch.has(storageOf(actions))) return actions;
    const isTheList = (item: object) => storageOf(item) === storageOf(actions);
    const isAllThatChanged = snapshot.differenceFrom(state) && !snapshot.differenceFrom(state, isTheList);
    if (isAllThatChanged && isRefilled(actions as Action[], ask)) scratch.add(storageOf(actions));
    return actions;
  }

  private checkedActions(given: unknown): Action[] {
    if (!isList(given)) throw new FaultError('bad action', `actions gave ${brief(given)}, which is not a list.`);
    const actions = Array.from(given);
    if (actions.length === 0)
      throw new FaultError('no actions', 'actions gave none, yet outcome says that play goes on.');
    const seen = new Set<Action>();
    for (const action of actions) {
      if (typeof action !== 'string' && !Number.isInteger(action)) {
        throw new FaultError(
          'bad action',
          `actions gave ${brief(action)}, which is neither a string nor a whole number.`,
        );
      }
      if (seen.has(action)) this.check.findings.add('repeated action', `actions gave ${brief(action)} more than once.`);
      seen.add(action);
    }
    return actions;
  }

  private emitter(metric: string): Emitter {
    return (amount, side, subject) => {
      try {
        checkEvent(metric, amount, side, this.check.sides);
      } catch (cause) {
        this.check.findings.add('metric', `${messageOf(cause)}.`, { topic: metric, cause });
      }
      this.emitted.push(`${metric}(${[amount, side, subject].filter((part) => part !== undefined).join(', ')})`);
    };
  }
}

export const brief = (value: unknown): string => inspect(value, { depth: 1, maxArrayLength: 8, breakLength: Infinity });

const isList = (value: unknown): value is readonly Action[] => Array.isArray(value) || ArrayBuffer.isView(value);

/** Whether the list comes back the same after it is wiped. A hand that is sorted in place does not. */
function isRefilled(list: Action[], ask: () => readonly Action[]): boolean {
  const contents = Array.from(list);
  list.fill(-1);
  try {
    return isDeepStrictEqual(Array.from(ask()), contents);
  } catch {
    return false;
  } finally {
    if (Array.isArray(list)) list.length = contents.length;
    for (const [index, action] of contents.entries()) list[index] = action;
  }
}

/** A copy, since a game may reuse the object. */
function checkedOutcome(outcome: Outcome, sides: number): Outcome {
  try {
    checkOutcome(outcome, sides);
  } catch (error) {
    throw new FaultError('outcome', `${messageOf(error)}.`);
  }
  return { ...outcome, sides: outcome.sides && [...outcome.sides] };
}
