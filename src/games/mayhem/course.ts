import { OFF_BOARD, turned } from '../../boards/index.ts';
import { BOARD } from './board.ts';
import { type DiceSet, includes, only, type Ship } from './ship.ts';
import type { Rules } from './tables.ts';

/** Whether a ship could fly these of its dice, with so many rotations, and stay on a board that had no objects. */
export function canStayOnBoard(ship: Ship, unflown: DiceSet, rotations: number, { params, tables }: Rules): boolean {
  function canFrom(cell: number, heading: number, toFly: DiceSet, rotationsLeft: number): boolean {
    if (toFly === 0) return true;
    for (const die of ship.dice) {
      const end = includes(toFly, die) ? endOfRun(cell, heading, die.value) : OFF_BOARD;
      if (end !== OFF_BOARD && canFrom(end, heading, toFly & ~only(die), rotationsLeft)) return true;
    }
    if (rotationsLeft === 0) return false;
    return tables.turns.some((turn) => canFrom(cell, turned(heading, turn), toFly, rotationsLeft - 1));
  }
  return !params.mustFly || canFrom(ship.cell, ship.heading, unflown, rotations);
}

export function endOfRun(from: number, heading: number, length: number): number {
  let cell = from;
  for (let flown = 0; flown < length && cell !== OFF_BOARD; flown++) cell = BOARD.step(cell, heading);
  return cell;
}
