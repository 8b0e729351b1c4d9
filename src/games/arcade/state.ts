import type { Card, Rules } from './tables.ts';

export const NOBODY = -1;

export interface Unit {
  /** Its index in `state.units` and in `tables.cards`. */
  readonly id: number;
  readonly side: number;
  readonly air: boolean;
  cell: number;
  /** 0 once it is destroyed. */
  endurance: number;
  /** The id of the enemy that carries its targeting token, or `NOBODY`. */
  lock: number;
}

export interface State {
  units: Unit[];
  /** By cell: 1 where the floor is destroyed. */
  ruined: Uint8Array;
  floorCardsLeft: number;
  /** By side: the position of the card whose turn comes next. */
  pointers: number[];
  /** Turns finished, by both sides together. */
  turns: number;
  /** The id of the unit being activated. The fields below belong to its activation. */
  active: number;
  movePoints: number;
  slicesMade: number;
  justMoved: boolean;
}

export const activeUnit = (state: State): Unit => state.units[state.active];
export const cardOf = (unit: Unit, { tables }: Rules): Card => tables.cards[unit.id];
export const isAlive = (unit: Unit): boolean => unit.endurance > 0;
export const isEnemy = (other: Unit, unit: Unit): boolean => other.side !== unit.side && isAlive(other);

export function unitAt(state: State, cell: number, layer: 'ground' | 'air'): Unit | undefined {
  const air = layer === 'air';
  for (const unit of state.units) if (unit.cell === cell && unit.air === air && isAlive(unit)) return unit;
  return undefined;
}

export function enduranceOf(state: State, side: number): number {
  let total = 0;
  for (const unit of state.units) if (unit.side === side) total += unit.endurance;
  return total;
}

export function copy(from: State, into: State): void {
  for (const { id, cell, endurance, lock } of from.units) {
    const unit = into.units[id];
    unit.cell = cell;
    unit.endurance = endurance;
    unit.lock = lock;
  }
  into.ruined.set(from.ruined);
  into.floorCardsLeft = from.floorCardsLeft;
  into.pointers[0] = from.pointers[0];
  into.pointers[1] = from.pointers[1];
  into.turns = from.turns;
  into.active = from.active;
  into.movePoints = from.movePoints;
  into.slicesMade = from.slicesMade;
  into.justMoved = from.justMoved;
}
