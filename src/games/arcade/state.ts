import type { SquareGrid } from '../../boards/index.ts';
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
  readonly lastRound: number;
  /** The id of the unit being activated. The fields below belong to its activation. */
  active: number;
  movePoints: number;
  slicesMade: number;
  justMoved: boolean;
}

export const activeUnit = (state: State): Unit => state.units[state.active];
export const cardOf = (unit: Unit, { tables }: Rules): Card => tables.cards[unit.id];
export const gridOf = ({ tables }: Rules): SquareGrid => tables.geometry.grid;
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

// An action is an integer: its kind in the lowest 3 bits, then 10 for a cell or a target, then a move's cost.
const KINDS = ['end', 'move', 'slice', 'collide', 'fire', 'repair'] as const;

export type Kind = (typeof KINDS)[number];

const [END_CODE, MOVE_CODE, SLICE_CODE, COLLIDE_CODE, FIRE_CODE, REPAIR_CODE] = KINDS.keys();

export const END = END_CODE;
export const REPAIR = REPAIR_CODE;
/** A move carries its cost, so that its path is found only once. */
export const moveTo = (cell: number, cost: number): number => MOVE_CODE | (cell << 3) | (cost << 13);
export const sliceAt = (target: number): number => SLICE_CODE | (target << 3);
export const collideWith = (target: number): number => COLLIDE_CODE | (target << 3);
export const fireAt = (target: number): number => FIRE_CODE | (target << 3);

export const kindOf = (action: number): Kind => KINDS[action & 7];
export const destinationOf = (move: number): number => (move >> 3) & 1023;
export const costOf = (move: number): number => move >> 13;
/** The id of the unit attacked. */
export const targetOf = (attack: number): number => attack >> 3;
