import type { KeyedDice } from '../engine/dice.ts';
import type { Action } from '../engine/game.ts';

/** No node: the root is nobody's child, so its number is free to mean this. */
export const NONE = 0;
export const ROOT = 0;

/** The mover of a node that stands for a turn of luck. */
const LUCK = -1;
const MAX_LUCKS = 48;
/** A full tree stops growing, and its leaves go on gathering rollouts. */
const MAX_NODES = 2 ** 22;
const EXPLORATION = 0.7;
/** With a script to follow, a node tries its nth other action after n² times this many visits. */
const WIDENING = 6;
const ADVICE_BONUS = 0.5;

/** A search tree in flat arrays that are reused. A node is an action by a side, or what the dice then showed. */
export class Tree {
  private size = 0;
  private readonly keys: Action[] = [];
  private movers = new Int32Array(256);
  private firstChild = new Int32Array(256);
  private nextSibling = new Int32Array(256);
  private visits = new Int32Array(256);
  /** How often the action was legal when its parent was reached, which hidden pieces can change. */
  private offers = new Int32Array(256);
  private totals = new Float64Array(256);

  clear(): void {
    this.size = 0;
    this.add(0, LUCK);
  }

  get isFull(): boolean {
    return this.size >= MAX_NODES;
  }

  actionAt(node: number): Action {
    return this.keys[node];
  }

  moverAt(node: number): number {
    return this.movers[node];
  }

  isNew(node: number): boolean {
    return this.visits[node] === 0;
  }

  record(node: number, score: number): void {
    this.visits[node]++;
    this.totals[node] += score;
  }

  /** Finds or adds a child. */
  child(parent: number, key: Action, mover: number, limit = MAX_NODES): number {
    let last = NONE;
    let count = 0;
    for (let node = this.firstChild[parent]; node !== NONE; node = this.nextSibling[node]) {
      if (this.keys[node] === key && this.movers[node] === mover) return node;
      last = node;
      count++;
    }
    if (count >= limit) return NONE;
    const node = this.add(key, mover);
    if (last === NONE) this.firstChild[parent] = node;
    else this.nextSibling[last] = node;
    return node;
  }

  /** `NONE` where luck has taken too many turns for any to be met often. */
  afterLuck(parent: number, digest: number): number {
    return this.child(parent, digest, LUCK, MAX_LUCKS);
  }

  /** The child to try now, by upper confidence bounds. `advice` is a script's choice, which is tried first. */
  select(
    parent: number,
    mover: number,
    actions: readonly Action[],
    advice: Action | undefined,
    dice: KeyedDice,
  ): number {
    let best = NONE;
    let highest = -1;
    let untried = NONE;
    let untriedCount = 0;
    let visits = 0;
    let advised = NONE;
    let expected = this.firstChild[parent];
    for (let i = 0; i < actions.length; i++) {
      const action = actions[i];
      // Actions mostly come in the order in which they came before.
      const isExpected = expected !== NONE && this.keys[expected] === action && this.movers[expected] === mover;
      const node = isExpected ? expected : this.child(parent, action, mover);
      expected = this.nextSibling[node];
      const offers = ++this.offers[node];
      const tries = this.visits[node];
      const isAdvised = advice !== undefined && action === advice;
      if (isAdvised) advised = node;
      if (tries === 0) {
        if (++untriedCount === 1 || dice.below(untriedCount) === 0) untried = node;
        continue;
      }
      visits += tries;
      const reach = EXPLORATION * rootOfLog(offers) + (isAdvised ? ADVICE_BONUS : 0);
      const bound = this.totals[node] / tries + reach / Math.sqrt(tries);
      if (bound > highest) {
        highest = bound;
        best = node;
      }
    }
    if (untriedCount === 0) return best;
    if (advised === NONE) return untried;
    if (this.isNew(advised)) return advised;
    return visits >= WIDENING * (actions.length - untriedCount) ** 2 ? untried : best;
  }

  private add(key: Action, mover: number): number {
    if (this.size === this.visits.length) this.grow();
    const node = this.size++;
    this.keys[node] = key;
    this.movers[node] = mover;
    this.firstChild[node] = NONE;
    this.nextSibling[node] = NONE;
    this.visits[node] = 0;
    this.offers[node] = 0;
    this.totals[node] = 0;
    return node;
  }

  private grow(): void {
    const capacity = this.size * 2;
    for (const column of ['movers', 'firstChild', 'nextSibling', 'visits', 'offers'] as const) {
      const longer = new Int32Array(capacity);
      longer.set(this[column]);
      this[column] = longer;
    }
    const totals = new Float64Array(capacity);
    totals.set(this.totals);
    this.totals = totals;
  }
}

const ROOTS_OF_LOGS = Float64Array.from({ length: 2048 }, (_, count) => Math.sqrt(Math.log(count)));

function rootOfLog(count: number): number {
  return count < ROOTS_OF_LOGS.length ? ROOTS_OF_LOGS[count] : Math.sqrt(Math.log(count));
}
