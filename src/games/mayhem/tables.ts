import type * as engine from '../../engine/index.ts';
import { metric } from '../../engine/index.ts';
import type { Kind } from './actions.ts';
import type { Params, params } from './params.ts';

export const metrics = {
  damage: metric('Enemy pips removed by a shot or a ram; a miss or an evaded ram is 0'),
  overkill: metric("Damage beyond a destroyed enemy's last pip"),
  selfDamage: metric("Pips that a ship's rams and shots cost itself or an ally"),
  rounds: metric('Rounds played'),
  kills: metric('Enemy ships destroyed'),
  deaths: metric('Ships lost'),
  evasions: metric('Rotations spent to avoid a collision'),
  countersSpent: metric('Kill counters paid for a crash'),
};

/** A change of heading, in steps of 60° clockwise, and the rotations that it takes. */
export interface Swing {
  readonly turn: number;
  readonly cost: number;
}

/** Every change of heading, the smallest first. */
const TURNS = [0, -1, 1, -2, 2, 3];

export interface Tables {
  /** By group: its sides. Without groups, each player is a group of one. */
  readonly groups: readonly (readonly number[])[];
  readonly countersToWin: number;
  /** The turns that one rotation can make, in steps of 60° clockwise. */
  readonly turns: readonly number[];
  /** The rows of the line of fire, in such steps from the heading. */
  readonly lines: readonly number[];
  /** One for each heading, the cheapest first. */
  readonly swings: readonly Swing[];
}

export type Rules = engine.Rules<typeof params, Tables>;
export type Play = engine.Play<typeof params, Tables, typeof metrics>;
export type Seat = engine.Seat<typeof params, Tables>;

export const mayUse = ({ forbidden }: Seat, kind: Kind): boolean => !forbidden.includes(kind);
export const groupOf = (side: number, { teams }: Params): number => (teams === 0 ? side : side % teams);

export function prepare(params: Params): Tables {
  const seats = Array.from({ length: params.players }, (_, side) => side);
  const membersOf = (group: number) => seats.filter((side) => groupOf(side, params) === group);
  return {
    groups: Array.from({ length: params.teams || params.players }, (_, group) => membersOf(group)),
    countersToWin: params.teams === 0 ? params.kills : params.teamKills,
    turns: TURNS.filter((turn) => turn !== 0 && Math.abs(turn) <= params.turnSteps),
    lines: TURNS.slice(0, params.fireLines),
    swings: TURNS.map((turn) => ({ turn, cost: Math.ceil(Math.abs(turn) / params.turnSteps) })),
  };
}
