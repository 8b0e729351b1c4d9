import { Fixtures } from '../engine/copy-fixtures.ts';
import type { Key } from '../engine/dice.ts';
import type { AnyGame, AnyRules } from '../engine/game.ts';
import { type Fault, FaultError, type FaultKind, fixFor, messageOf } from './faults.ts';
import type { ForbiddenCall } from './guards.ts';
import { type Difference, Snapshot } from './snapshot.ts';

/** Where a check has got to, and what it has found. */
export class Findings {
  readonly faults: Fault[] = [];
  readonly warnings = new Map<string, string>();
  game = 0;
  step = 0;
  agent = 'random';
  /** The game's function that is running. */
  member: string | undefined = undefined;
  private readonly topics = new Set<string>();

  /** Only the first fault of each kind and topic is kept. */
  add(kind: FaultKind, message: string, { topic = '', cause }: { topic?: string; cause?: unknown } = {}): void {
    if (this.topics.has(kind + topic)) return;
    this.topics.add(kind + topic);
    const { game, step, agent } = this;
    const stack = cause instanceof Error ? { stack: cause.stack } : {};
    this.faults.push({ kind, game, step, agent, message, mend: fixFor(kind), ...stack });
  }

  warn(topic: string, message: string): void {
    if (!this.warnings.has(topic)) this.warnings.set(topic, message);
  }

  addForbiddenCall({ kind, name, trace }: ForbiddenCall): void {
    const { member } = this;
    if (member !== undefined) this.add(kind, `${member} uses ${name}.`, { topic: member, cause: trace });
  }

  /** Runs some of the game's own code. */
  call<Result>(member: string, run: () => Result): Result {
    const outer = this.member;
    this.member = member;
    try {
      return run();
    } catch (thrown) {
      throw thrown instanceof FaultError
        ? thrown
        : new FaultError('threw', `${member} threw: ${messageOf(thrown)}`, thrown);
    } finally {
      this.member = outer;
    }
  }
}

/** A game under one set of rules, as every part of a check needs it. */
export interface Check {
  readonly game: AnyGame;
  readonly rules: AnyRules;
  readonly sides: number;
  readonly key: Key;
  readonly maxSteps: number;
  readonly findings: Findings;
  /** Lists in the state that `actions` refills and returns, which the contract allows. */
  readonly scratch: WeakSet<object>;
}

export function snapshotOf({ rules }: Check, state: unknown): Snapshot {
  const fixtures = Fixtures.of(rules);
  return new Snapshot(state, (item) => fixtures.has(item));
}

/** A typed array may be returned in part, as another view of the same bytes. */
export const storageOf = (list: object): object => (ArrayBuffer.isView(list) ? list.buffer : list);

/** How a state differs from a snapshot, leaving out scratch lists and all that belongs to `tables`. */
export function changeIn({ rules, scratch }: Check, before: Snapshot, state: unknown): Difference | undefined {
  const isScratch = (item: object) => scratch.has(storageOf(item));
  if (before.differenceFrom(state, isScratch) === undefined) return undefined;
  // The state may point at a cache that joined `tables` after they were first surveyed.
  const [known, latest] = [Fixtures.of(rules), Fixtures.of({ ...rules })];
  return before.differenceFrom(state, (item) => isScratch(item) || (latest.has(item) && !known.has(item)));
}

export function changeText({ path, was, is }: Difference): string {
  return `state${path} from ${was} to ${is}`;
}
