import type * as engine from '../../engine/index.ts';
import { Board } from './board.ts';
import { type Card, type Cards, cardsOf, forceOf } from './cards.ts';
import type { metrics } from './metrics.ts';
import type { Params, params } from './params.ts';

export interface Tables {
  readonly board: Board;
  readonly cards: Cards;
  /** By side, after any doubling. */
  readonly forces: readonly (readonly Card[])[];
}

export type Rules = engine.Rules<typeof params, Tables>;
export type Play = engine.Play<typeof params, Tables, typeof metrics>;
export type Guess = engine.Guess<typeof params, Tables>;
export type Seat = engine.Seat<typeof params, Tables>;

export function prepare(params: Params): Tables {
  const cards = cardsOf(params);
  const forces = [
    forceOf('allies', params).map((name) => cards.units[name]),
    forceOf('axis', params).map((name) => cards.units[name]),
    forceOf('hazards', params).map((name) => cards.monsters[name]),
  ];
  return { board: new Board(params), cards, forces };
}
