import { dieIdOf, EVADE, PASS, SHIFT, systemOf, volleyOf } from '../actions.ts';
import { BOARD, EMPTY, firstAhead, SPAWN_POINTS } from '../board.ts';
import { canStayOnBoard } from '../flight.ts';
import { hasRecoil } from '../ramming.ts';
import { nextFreePoint } from '../rounds.ts';
import {
  areEnemies,
  countIn,
  FACES,
  inPlay,
  only,
  pipsOf,
  REACTOR,
  type Ship,
  SPEED,
  sizeOf,
  unusedIn,
} from '../ship.ts';
import { actingShip, activeShip, type State } from '../state.ts';
import type { Rules, Seat } from '../tables.ts';
import { waitingDie } from '../upkeep.ts';
import { Outlook } from './outlook.ts';
import { FlightPlanner } from './planner.ts';
import { AGGRESSIVE, BALANCED, CAUTIOUS, type Style } from './styles.ts';

/** Scores closer than this differ only by rounding. */
const TIE = 1e-9;
/** Quiet rounds before a player drops its caution. Two careful players would otherwise circle until time ran out. */
const PATIENCE = 6;

export const agents = { balanced: playerOf(BALANCED), cautious: playerOf(CAUTIOUS), aggressive: playerOf(AGGRESSIVE) };

/** Takes the action that scores best, at random among equals. It keeps no plan, so it can start anywhere. */
function playerOf(style: Style) {
  const impatient: Style = { ...style, caution: 0, reserve: 0 };
  return (state: State, actions: readonly number[], seat: Seat): number => {
    const scoreOf = scorerFor(state, quietRounds(state, seat) > PATIENCE ? impatient : style, seat);
    let best = -Infinity;
    let chosen = actions[0];
    let ties = 0;
    for (const action of actions) {
      const score = scoreOf(action);
      if (score < best - TIE) continue;
      ties = score > best + TIE ? 1 : ties + 1;
      best = Math.max(best, score);
      if (ties === 1 || seat.dice.roll(ties) === 1) chosen = action;
    }
    return chosen;
  };
}

/** Rounds since this player last saw the counters change. */
function quietRounds({ counters, round }: State, { memory }: Seat): number {
  const total = counters.reduce((sum, count) => sum + count);
  if (memory.counters !== total) {
    memory.counters = total;
    memory.since = round;
  }
  return round - memory.since;
}

function scorerFor(state: State, style: Style, seat: Seat): (action: number) => number {
  const ship = actingShip(state);
  switch (state.step) {
    case 'allocate':
    case 'install':
      return (action) => allocationWorth(ship, action, style);
    case 'spawn':
      return (action) => Number((action === SHIFT) !== isUnderFire(state, SPAWN_POINTS[nextFreePoint(state)]));
    case 'recharge':
      return (action) => rechargeWorth(ship, action, style);
    case 'recalibrate':
      return (action) => recalibrationWorth(ship, action, style, seat);
    case 'evasion':
      return (action) => Number((action === EVADE) !== killsOnlyRammer(state, seat));
    case 'overwatch': {
      const outlook = new Outlook(state, style, seat);
      return (action) => (action === PASS ? 0 : outlook.shot(ship.cell, ship.heading, volleyOf(action)));
    }
    default: {
      const planner = new FlightPlanner(state, new Outlook(state, style, seat), seat);
      return (action) => planner.worthOf(action);
    }
  }
}

function isUnderFire(state: State, cell: number): boolean {
  return state.ships.some((other) => {
    if (!inPlay(other) || !areEnemies(other, actingShip(state))) return false;
    const range = BOARD.distance(other.cell, cell);
    if (range > FACES || !BOARD.inLine(other.cell, other.heading, cell)) return false;
    return firstAhead(state.hexes, other.cell, other.heading, range) === EMPTY;
  });
}

function killsOnlyRammer(state: State, rules: Seat): boolean {
  const { speed } = state.move;
  return hasRecoil(rules) && speed >= pipsOf(activeShip(state)) && speed < pipsOf(actingShip(state));
}

// What a scripted player thinks of each way to arrange its dice.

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
