import { allocateTo } from './actions.ts';
import { countIn, type Die, FACES, REACTOR, type Ship, SLOTS, SYSTEMS } from './ship.ts';
import type { Play } from './tables.ts';

export const hasFreeSlot = (ship: Ship, system: number): boolean => countIn(ship, system) < SLOTS;

export function rollNewShip(ship: Ship, { dice }: Play): void {
  const cup = dice.stream('ship', ship.side);
  for (const die of ship.dice) die.value = cup.roll(FACES);
  ship.fresh = true;
}

/** The highest die that has been rolled and has no slot yet. */
export function waitingDie(ship: Ship): Die | undefined {
  let highest: Die | undefined;
  for (const die of ship.dice) if (die.place === REACTOR && die.value > (highest?.value ?? 0)) highest = die;
  return highest;
}

export function allocationActions(ship: Ship): number[] {
  return SYSTEMS.filter((system) => hasFreeSlot(ship, system)).map(allocateTo);
}

export function allocate(ship: Ship, system: number): void {
  const die = waitingDie(ship);
  if (die) die.place = system;
}
