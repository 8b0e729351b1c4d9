import { type Die, FIREPOWER, type Ship } from '../ship.ts';
import type { State } from '../state.ts';
import type { Seat } from '../tables.ts';
import type { Outlook } from './outlook.ts';

const SLOT_BITS = 10;
const NO_KEY = -1;

/** Remembers numbers by key, without allocating. A key that wants a taken slot pushes the older one out. */
export class Memo {
  private readonly keys = new Int32Array(1 << SLOT_BITS).fill(NO_KEY);
  private readonly values = new Float64Array(1 << SLOT_BITS);

  clear(): void {
    this.keys.fill(NO_KEY);
  }

  /** `NaN` for a key that is not held. */
  get(key: number): number {
    const slot = slotOf(key);
    return this.keys[slot] === key ? this.values[slot] : NaN;
  }

  set(key: number, value: number): number {
    this.keys[slotOf(key)] = key;
    this.values[slotOf(key)] = value;
    return value;
  }
}

/** Multiplying by 2³² over the golden ratio spreads like keys apart. */
const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);

/**
 * All that a flight search rests on, apart from the flight itself. While none of it changes, as it seldom does from one
 * step of a turn to the next, what was searched need not be searched again.
 */
export class Situation {
  /** A seat's memory stands for one game, and so for its rules and its asteroids. */
  private memory: Seat['memory'] | undefined = undefined;
  private style: Outlook['style'] | undefined = undefined;
  private readonly facts: number[] = [];
  private noted = 0;
  private hasChanged = false;

  /** Takes in the present situation, and says whether it differs from the last. */
  update(state: State, outlook: Outlook, speedDice: readonly Die[], { memory }: Seat): boolean {
    this.hasChanged = memory !== this.memory || outlook.style !== this.style;
    this.memory = memory;
    this.style = outlook.style;
    this.noted = 0;
    this.note(state.round);
    this.note(state.active);
    this.note(outlook.prey?.side ?? state.active);
    for (const counters of state.counters) this.note(counters);
    for (const ship of state.ships) {
      if (ship.side === state.active) this.noteOwn(ship);
      else this.noteOther(ship);
    }
    for (const die of speedDice) this.note(die.id);
    return this.hasChanged;
  }

  /** Its place, its heading and the marks on its Speed dice are the flight. */
  private noteOwn({ dice }: Ship): void {
    for (const die of dice) this.noteDie(die, die.used && die.place === FIREPOWER, false);
  }

  private noteOther({ cell, heading, fresh, dice }: Ship): void {
    this.note(cell);
    this.note((heading << 1) | Number(fresh));
    for (const die of dice) this.noteDie(die, die.used, die.rotated);
  }

  private noteDie({ value, place }: Die, used: boolean, rotated: boolean): void {
    this.note((value << 4) | (place << 2) | (used ? 2 : 0) | (rotated ? 1 : 0));
  }

  private note(fact: number): void {
    this.hasChanged ||= this.facts[this.noted] !== fact;
    this.facts[this.noted++] = fact;
  }
}
