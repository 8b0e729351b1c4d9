import type { Dice } from '../engine/dice.ts';

/** A digest of what the dice have shown; 0 while they have not been used. */
export interface Trace {
  digest: number;
}

/** Dice that note their results, so that search can tell one turn of luck from another. */
export class TracedDice implements Dice {
  private readonly dice: Dice;
  private readonly trace: Trace;

  constructor(dice: Dice, trace: Trace) {
    this.dice = dice;
    this.trace = trace;
  }

  roll(faces: number): number {
    return this.note(this.dice.roll(faces));
  }

  chance(p: number): boolean {
    return this.note(this.dice.chance(p) ? 1 : 0) === 1;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items.length > 0 ? items[this.roll(items.length) - 1] : this.dice.pick(items);
  }

  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    const before = Array.from(items);
    this.dice.shuffle(before.map((_, index) => index)).forEach((from, to) => {
      items[to] = before[this.note(from)];
    });
    return items;
  }

  stream(name: string, index?: number): Dice {
    return new TracedDice(this.dice.stream(name, index), this.trace);
  }

  private note(result: number): number {
    const mixed = Math.imul(this.trace.digest + result + 1, 0x9e3779b1);
    this.trace.digest = ((mixed ^ (mixed >>> 15)) >>> 2) | 1;
    return result;
  }
}
