import { HexGrid, OFF_BOARD } from '../../boards/index.ts';
import type { Dice } from '../../engine/index.ts';

export const BOARD = new HexGrid(23, 14);

export const SPAWN_POINTS = [
  BOARD.cell(4, 3),
  BOARD.cell(11, 3),
  BOARD.cell(18, 3),
  BOARD.cell(18, 10),
  BOARD.cell(11, 10),
  BOARD.cell(4, 10),
];

/** By cell: the side whose ship is there, `EMPTY` or `ASTEROID`. */
export type Hexes = Int8Array;
export const EMPTY = -1;
export const ASTEROID = -2;

export const isShip = (contents: number): boolean => contents >= 0;

const ASTEROID_SITES = Array.from({ length: BOARD.size }, (_, cell) => cell).filter((cell) =>
  SPAWN_POINTS.every((point) => BOARD.distance(point, cell) > 1),
);

/** One is placed at a time, so that a variant with more asteroids keeps those of one with fewer. */
export function scatterAsteroids(count: number, dice: Dice): Hexes {
  const hexes = new Int8Array(BOARD.size).fill(EMPTY);
  for (let placed = 0; placed < count; ) {
    const cell = ASTEROID_SITES[dice.roll(ASTEROID_SITES.length) - 1];
    if (hexes[cell] === EMPTY) placed++;
    hexes[cell] = ASTEROID;
  }
  return hexes;
}

/** What stands first in the row of hexes ahead, no farther off than `reach`: a side, `ASTEROID` or `EMPTY`. */
export function firstAhead(hexes: Hexes, from: number, heading: number, reach: number): number {
  let cell = from;
  for (let range = 1; range <= reach; range++) {
    cell = BOARD.step(cell, heading);
    if (cell === OFF_BOARD) break;
    if (hexes[cell] !== EMPTY) return hexes[cell];
  }
  return EMPTY;
}
