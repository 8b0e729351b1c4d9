import { OFF_BOARD, turned } from '../../boards/index.ts';
import { fireWith, flyWith, PASS, rotateBy } from './actions.ts';
import { BOARD, EMPTY } from './board.ts';
import { wreck } from './damage.ts';
import { offerOverwatch, targetOf, volleysAt } from './firing.ts';
import {
  type DiceSet,
  type Die,
  includes,
  leadsItsKind,
  only,
  rotationsOf,
  type Ship,
  SPEED,
  unusedIn,
} from './ship.ts';
import { activeShip, ask, putShip, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';

export function flightActions(state: State, rules: Rules): number[] {
  const ship = activeShip(state);
  const unflown = unusedIn(ship, SPEED);
  const legal = unflown === 0 || !rules.params.mustFly ? [PASS] : [];
  for (const die of ship.dice) if (leadsItsKind(ship, unflown, die)) legal.push(flyWith(die));
  if (rotationsOf(ship) > 0) for (const turn of rules.tables.turns) legal.push(rotateBy(turn));
  for (let line = 0; line < rules.tables.lines.length; line++) {
    const target = targetOf(state, ship, line, rules);
    if (target) for (const volley of volleysAt(target, ship, rules)) legal.push(fireWith(volley, line));
  }
  return legal;
}

export function fly(state: State, die: Die, play: Play): void {
  const { move } = state;
  die.used = true;
  move.speed = die.value;
  move.cell = activeShip(state).cell;
  move.hexesLeft = die.value;
  advance(state, play);
}

/** The hexes that a move has still to go once it has passed an object: always one at least, to get clear. */
export function hexesAfterPassing(hexesLeft: number, { params }: Rules): number {
  return params.ramEnds === 'full' ? Math.max(hexesLeft, 1) : 1;
}

export function passObject(state: State, play: Play): void {
  state.move.hexesLeft = hexesAfterPassing(state.move.hexesLeft, play);
  advance(state, play);
}

/** Carries the move on to its end, the next object or the edge. */
function advance(state: State, play: Play): void {
  const ship = activeShip(state);
  const { move } = state;
  while (move.hexesLeft > 0) {
    move.cell = BOARD.step(move.cell, ship.heading);
    move.hexesLeft--;
    if (move.cell === OFF_BOARD) return wreck(state, ship, 'edge', play);
    if (state.hexes[move.cell] !== EMPTY) return ask(state, 'collision', ship.side);
    putShip(state, ship, move.cell);
  }
  offerOverwatch(state, 0, play);
}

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
