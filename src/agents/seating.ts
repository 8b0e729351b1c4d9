import type { KeyedDice } from '../engine/dice.ts';
import type { AnyGame, AnyRules } from '../engine/game.ts';

/** All that an agent is given. The game's dice are not among it. */
export interface Seating {
  readonly game: AnyGame;
  readonly rules: AnyRules;
  readonly side: number;
  /** This side's own, rewound by the caller before each game. */
  readonly dice: KeyedDice;
  readonly maxSteps: number;
  /** The kinds of action that this side may not take. */
  readonly forbid?: readonly string[];
}
