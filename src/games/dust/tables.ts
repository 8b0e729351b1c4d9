import type * as engine from '../../engine/index.ts';
import { metric } from '../../engine/index.ts';
import { Board } from './board.ts';
import { type Card, type Cards, cardsOf, forceOf } from './cards.ts';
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

export const metrics = {
  damage: metric('Health removed by one weapon line, a massive impact or the crates; a miss is 0'),
  overkill: metric('Damage beyond what a destroyed target had left; a hit that kills outright has none'),
  rounds: metric('Rounds begun'),
  points: metric('Victory points at the end, by objective'),
  losses: metric('Cost of a unit destroyed, by owner'),
  kills: metric("Cost of an army's unit destroyed, by whoever destroyed it"),
  spots: metric('A roll to spot a chit in cover: 1 if it is seen, 0 if not'),
  reactions: metric('A roll for reactive fire: 1 if the unit fires, 0 if not'),
  ambushes: metric('Ambushers that spring from cover'),
  arrivals: metric('Hazards that come through the portal'),
  portal: metric('The portal is shut down, or destroyed by crates or by fire'),
  timeUp: metric('1 if the last round ended the game, 0 if an army was wiped out'),
};
