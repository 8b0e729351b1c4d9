// What a scripted player thinks of each way to arrange its dice.
import { dieIdOf, PASS, systemOf } from '../actions.ts';
import { waitingDie } from '../allocation.ts';
import { canStayOnBoard } from '../course.ts';
import { countIn, FACES, only, REACTOR, type Ship, SPEED, sizeOf, unusedIn } from '../ship.ts';
import type { Rules } from '../tables.ts';
import type { Style } from './styles.ts';

const MEAN_ROLL = (1 + FACES) / 2;
/** A reactor die comes before any installed one: it does nothing where it is. */
const FROM_REACTOR = 100;
/** Speed that must carry the ship off the board outweighs any taste. */
const DOOMED = -100;

export function allocationWorth(ship: Ship, action: number, style: Style): number {
  const system = systemOf(action);
  return worthOfNth(countIn(ship, system) + 1, system, waitingDie(ship)?.value ?? 0, style);
}

export function rechargeWorth(ship: Ship, action: number, style: Style): number {
  if (action === PASS) return 0;
  const { place, value } = ship.dice[dieIdOf(action)];
  return place === REACTOR ? FROM_REACTOR : (MEAN_ROLL - value) * (1 + style.pip[place]);
}

export function recalibrationWorth(ship: Ship, action: number, style: Style, rules: Rules): number {
  const speed = unusedIn(ship, SPEED);
  if (action === PASS) return canStayOnBoard(ship, speed, sizeOf(speed), rules) ? 0 : DOOMED;

  const die = ship.dice[dieIdOf(action)];
  const system = systemOf(action);
  const gained = worthOfNth(countIn(ship, system) + 1, system, die.value, style);
  const lost = worthOfNth(countIn(ship, die.place), die.place, die.value, style);
  const newSpeed = system === SPEED ? speed | only(die) : speed & ~only(die);
  return gained - lost + (canStayOnBoard(ship, newSpeed, sizeOf(newSpeed), rules) ? 0 : DOOMED);
}

/** What a die adds as the first, second or third of a system. */
function worthOfNth(nth: number, system: number, value: number, { pip, slots }: Style): number {
  return pip[system] * value + slots[system][nth] - slots[system][nth - 1];
}
