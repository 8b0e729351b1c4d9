import type { KeyedDice } from '../engine/dice.ts';
import type { Action } from '../engine/game.ts';
import type { Agent } from '../engine/match.ts';

export class RandomAgent implements Agent {
  private readonly dice: KeyedDice;

  constructor(dice: KeyedDice) {
    this.dice = dice;
  }

  begin(): void {}

  choose(_state: unknown, actions: readonly Action[]): Action {
    return actions[this.dice.below(actions.length)];
  }
}
