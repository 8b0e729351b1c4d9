import type * as engine from '../../engine/index.ts';
import { metric } from '../../engine/index.ts';
import { Board } from './board.ts';
import { type Card, type Cards, cardsOf, forceOf } from './cards.ts';
import { HAZARDS, type Params, type params, playersOf, SIDES } from './params.ts';

export interface Tables {
  readonly board: Board;
  readonly cards: Cards;
  /** By side, after any doubling. */
  readonly forces: readonly (readonly Card[])[];
  /** By side: its players. */
  readonly teams: readonly (readonly number[])[];
  /** By player. */
  readonly sideOf: readonly number[];
  /** By side, then by place in its force: the player who commands the unit. The list repeats for later units. */
  readonly owners: readonly (readonly number[])[];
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
  const sideOf = playersOf(params).map(({ side }) => side);
  const teams = SIDES.map((_, side) => [...sideOf.keys()].filter((player) => sideOf[player] === side));
  // Hazards are dealt round in order, since dealing by cost would tell the armies what lies under a chit.
  const owners = teams.map((team, side) => (side === HAZARDS ? team : commandsOf(forces[side], team)));
  return { board: new Board(params), cards, forces, teams, sideOf, owners };
}

/** Splits an army into commands of like cost: the dearest unit left goes to the player who has least. */
function commandsOf(force: readonly Card[], team: readonly number[]): number[] {
  const costs = team.map(() => 0);
  const owners = force.map(() => team[0]);
  for (const position of [...force.keys()].sort((a, b) => force[b].cost - force[a].cost)) {
    const poorest = costs.indexOf(Math.min(...costs));
    costs[poorest] += force[position].cost;
    owners[position] = team[poorest];
  }
  return owners;
}

export const metrics = {
  damage: metric('Damage done; one event for each weapon fired, and 0 for a miss'),
  overkill: metric('Damage to spare when a target is destroyed'),
  rounds: metric('Rounds played'),
  points: metric('Victory points, by objective'),
  losses: metric('Cost of the unit lost'),
  kills: metric('Cost of the army unit destroyed'),
  spots: metric('Chit spotted: 1 if it is seen, 0 if not'),
  reactions: metric('Reactive fire: 1 if the unit fires, 0 if not'),
  ambushes: metric('Ambushes from cover'),
  arrivals: metric('Hazards through the portal'),
  portal: metric('Portals shut down or destroyed'),
  timeUp: metric('Time ran out: 1 if the last round ended the game, 0 if not'),
  portalWins: metric('The portal won the game: 1 if the winner scored for it, 0 if not'),
};
