import { OFF_BOARD } from '../../boards/index.ts';
import { EMPTY, type Hexes } from './board.ts';
import type { DiceSet, Ship } from './ship.ts';
import type { Rules } from './tables.ts';

export const NOBODY = -1;

/** The decision that the game is waiting for. */
export type Step =
  | 'allocate'
  | 'spawn'
  | 'recharge'
  | 'install'
  | 'recalibrate'
  | 'flight'
  | 'collision'
  | 'evasion'
  | 'overwatch'
  | 'over';

/** A Speed-die move under way. The ship itself waits on the last free hex that it reached. */
export interface Move {
  /** The die's value when the move began. */
  speed: number;
  /** The hex that the move has reached, which may hold an object. */
  cell: number;
  hexesLeft: number;
}

export interface State {
  /** By side. */
  readonly ships: readonly Ship[];
  readonly hexes: Hexes;
  /** By group: its kill counters. */
  readonly counters: number[];
  /** The group that has reached its target, or `NOBODY`. */
  winner: number;
  round: number;
  /** Sides: in seat order while they allocate, then in turn order. */
  readonly order: number[];
  step: Step;
  /** The side that is allocating, spawning or taking its turn. */
  active: number;
  /** The side that decides: the active one, or one that may react to it. */
  actor: number;
  /** The taken spawn point that was rolled, from 0. */
  spawnPoint: number;
  /** The dice already dealt with in this recharge or recalibration step. */
  handled: DiceSet;
  readonly move: Move;
}

export const activeShip = (state: State): Ship => state.ships[state.active];
export const actingShip = (state: State): Ship => state.ships[state.actor];
export const mayReact = (ship: Ship, { params }: Rules): boolean => params.freshReact || !ship.fresh;

export function ask(state: State, step: Step, side: number): void {
  state.step = step;
  state.actor = side;
}

/** Keeps the board and the ship in step. `cell` may be `OFF_BOARD`. */
export function putShip(state: State, ship: Ship, cell: number): void {
  if (ship.cell !== OFF_BOARD) state.hexes[ship.cell] = EMPTY;
  if (cell !== OFF_BOARD) state.hexes[cell] = ship.side;
  ship.cell = cell;
}

export function copy(from: State, into: State): void {
  for (const ship of from.ships) {
    copyShip(ship, into.ships[ship.side]);
    into.order[ship.side] = from.order[ship.side];
    into.counters[ship.group] = from.counters[ship.group];
  }
  into.hexes.set(from.hexes);
  into.winner = from.winner;
  into.round = from.round;
  into.step = from.step;
  into.active = from.active;
  into.actor = from.actor;
  into.spawnPoint = from.spawnPoint;
  into.handled = from.handled;
  into.move.speed = from.move.speed;
  into.move.cell = from.move.cell;
  into.move.hexesLeft = from.move.hexesLeft;
}

function copyShip(from: Ship, into: Ship): void {
  into.cell = from.cell;
  into.heading = from.heading;
  into.fresh = from.fresh;
  for (const { id, place, value, used, rotated } of from.dice) {
    const die = into.dice[id];
    die.place = place;
    die.value = value;
    die.used = used;
    die.rotated = rotated;
  }
}
