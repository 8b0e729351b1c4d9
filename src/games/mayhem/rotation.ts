import { turned } from '../../boards/index.ts';
import { type Die, goesBefore, type Ship, SPEED } from './ship.ts';

const canRotate = (die: Die): boolean => die.place === SPEED && !die.rotated;

export function rotationsOf(ship: Ship): number {
  let rotations = 0;
  for (const die of ship.dice) if (canRotate(die)) rotations++;
  return rotations;
}

/** Marks the lowest unrotated Speed die, which damage would take first. */
export function spendRotation(ship: Ship): void {
  let lowest: Die | undefined;
  for (const die of ship.dice) if (canRotate(die) && (!lowest || goesBefore(die, lowest))) lowest = die;
  if (lowest) lowest.rotated = true;
}

export function rotate(ship: Ship, turn: number): void {
  spendRotation(ship);
  ship.heading = turned(ship.heading, turn);
}
