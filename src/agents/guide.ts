import type { Dice } from '../engine/dice.ts';
import type { Action, AnyScript } from '../engine/game.ts';
import { type AnySeat, newSeat, type SetScript, setKnobs } from './script.ts';
import type { Seating } from './seating.ts';

/** The game's default script, playing every side of an imagined game. */
export class Guide {
  private readonly script: SetScript;
  private readonly seating: Seating;
  private readonly dice: Dice;
  private readonly seats: (AnySeat | undefined)[] = [];

  constructor(script: AnyScript, seating: Seating, dice: Dice) {
    this.script = setKnobs(script);
    this.seating = seating;
    this.dice = dice;
  }

  forgetAll(): void {
    this.seats.fill(undefined);
  }

  /** A plan is void once its side has done something else. */
  forget(side: number): void {
    this.seats[side] = undefined;
  }

  /**
   * `actions` must not be the game's own array. Gives `undefined` if the script chooses none of them: search may have
   * led it where it would never go, or forbidden its choice.
   */
  advise(world: unknown, side: number, actions: readonly Action[]): Action | undefined {
    const { decide, knobs } = this.script;
    this.seats[side] ??= newSeat(this.seating, side, this.dice, knobs);
    const action = decide(world, actions.slice(), this.seats[side]);
    if (actions.includes(action)) return action;
    this.forget(side);
    return undefined;
  }
}
