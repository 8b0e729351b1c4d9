import type * as engine from '../../engine/index.ts';
import type { metrics } from './metrics.ts';
import type { Params, params } from './params.ts';

export interface Tables {
  /** By group: its sides. Without groups, each player is a group of one. */
  readonly groups: readonly (readonly number[])[];
  readonly countersToWin: number;
  /** The turns that one rotation can make, in steps of 60° clockwise. */
  readonly turns: readonly number[];
}

export type Rules = engine.Rules<typeof params, Tables>;
export type Play = engine.Play<typeof params, Tables, typeof metrics>;
export type Seat = engine.Seat<typeof params, Tables>;

export const groupOf = (side: number, { teams }: Params): number => (teams === 0 ? side : side % teams);

export function prepare(params: Params): Tables {
  const seats = Array.from({ length: params.players }, (_, side) => side);
  const membersOf = (group: number) => seats.filter((side) => groupOf(side, params) === group);
  return {
    groups: Array.from({ length: params.teams || params.players }, (_, group) => membersOf(group)),
    countersToWin: params.teams === 0 ? params.kills : params.teamKills,
    turns: [-1, 1, -2, 2, 3].filter((steps) => Math.abs(steps) <= params.turnSteps),
  };
}
