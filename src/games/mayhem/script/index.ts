import { bestOf, type KnobSeat, script } from '../../../engine/index.ts';
import { dieIdOf, EVADE, PASS, SHIFT, systemOf, volleyOf } from '../actions.ts';
import { SPAWN_POINTS } from '../board.ts';
import { isInLineOfFire } from '../firing.ts';
import { canStayOnBoard } from '../flight.ts';
import type { params } from '../params.ts';
import { hasRecoil } from '../ramming.ts';
import { nextFreePoint } from '../rounds.ts';
import {
  areEnemies,
  countIn,
  FACES,
  FIREPOWER,
  inPlay,
  only,
  pipsOf,
  REACTOR,
  SHIELDS,
  type Ship,
  SLOTS,
  SPEED,
  sizeOf,
  unusedIn,
} from '../ship.ts';
import { actingShip, activeShip, type State } from '../state.ts';
import type { Rules, Seat, Tables } from '../tables.ts';
import { waitingDie } from '../upkeep.ts';
import { AGGRESSIVE, CAUTIOUS, type Knobs, knobsOf, type Style } from './knobs.ts';
import { Outlook } from './outlook.ts';
import { FlightPlanner } from './planner.ts';

export const agents = {
  balanced: script(knobsOf(), choose),
  cautious: script(knobsOf(CAUTIOUS), choose),
  aggressive: script(knobsOf(AGGRESSIVE), choose),
};

/** Takes the action that scores best. It keeps no plan, so it can start anywhere. */
function choose(state: State, actions: readonly number[], seat: KnobSeat<typeof params, Tables, Knobs>): number {
  const { knobs, memory } = seat;
  // The planner tells styles apart by identity, so this one is made only once.
  memory.impatient ??= { ...knobs, caution: 0, wariness: 0, reserve: 0 };
  const style: Style = quietRounds(state, seat) > knobs.patience ? memory.impatient : knobs;
  return bestOf(actions, scorerFor(state, style, seat), seat.dice);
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
      return (action) => allocationWorth(ship, action, style, seat);
    case 'spawn':
      return (action) => Number((action === SHIFT) !== isUnderFire(state, SPAWN_POINTS[nextFreePoint(state)], seat));
    case 'recharge':
      return (action) => rechargeWorth(ship, action, style);
    case 'recalibrate':
      return (action) => recalibrationWorth(ship, action, style, seat);
    case 'evasion':
      return (action) => Number((action === EVADE) !== killsOnlyRammer(state, seat));
    case 'overwatch': {
      const outlook = new Outlook(state, style, seat);
      return (action) => (action === PASS ? 0 : outlook.shotAt(activeShip(state), ship.cell, volleyOf(action)));
    }
    default: {
      const planner = new FlightPlanner(state, new Outlook(state, style, seat), seat);
      return (action) => planner.worthOf(action);
    }
  }
}

function isUnderFire(state: State, cell: number, rules: Rules): boolean {
  const ship = actingShip(state);
  return state.ships.some(
    (other) => inPlay(other) && areEnemies(other, ship) && isInLineOfFire(state, other, cell, FACES, rules),
  );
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
/** A third die overheats as the next turn begins. */
const OVERHEATING = -2.5;

function allocationWorth(ship: Ship, action: number, style: Style, rules: Rules): number {
  const system = systemOf(action);
  return worthOfNth(countIn(ship, system) + 1, system, waitingDie(ship)?.value ?? 0, style, rules);
}

function rechargeWorth(ship: Ship, action: number, style: Style): number {
  if (action === PASS) return 0;
  const { place, value } = ship.dice[dieIdOf(action)];
  return place === REACTOR ? FROM_REACTOR : (MEAN_ROLL - value) * (1 + pipWorth(place, style));
}

function recalibrationWorth(ship: Ship, action: number, style: Style, rules: Rules): number {
  const speed = unusedIn(ship, SPEED);
  if (action === PASS) return canStayOnBoard(ship, speed, sizeOf(speed), rules) ? 0 : DOOMED;

  const die = ship.dice[dieIdOf(action)];
  const system = systemOf(action);
  const gained = worthOfNth(countIn(ship, system) + 1, system, die.value, style, rules);
  const lost = worthOfNth(countIn(ship, die.place), die.place, die.value, style, rules);
  const newSpeed = system === SPEED ? speed | only(die) : speed & ~only(die);
  return gained - lost + (canStayOnBoard(ship, newSpeed, sizeOf(newSpeed), rules) ? 0 : DOOMED);
}

/** What a die adds as the first, second or third of a system. */
function worthOfNth(nth: number, system: number, value: number, style: Style, { params }: Rules): number {
  const pips = pipWorth(system, style) * value;
  if (system === SPEED) return pips + (nth < SLOTS ? style.speedDie : style.thirdSpeedDie);
  if (nth === SLOTS) return pips + OVERHEATING;
  if (system === FIREPOWER) return pips + style.firepowerDie;
  // One die in Shields wards off the extra damage. Any more are pips like the others.
  return nth === 1 && params.unshielded > 0 ? style.shieldsDie : 0;
}

function pipWorth(system: number, { speedPip, firepowerPip }: Style): number {
  if (system === SHIELDS) return 0;
  return system === SPEED ? speedPip : firepowerPip;
}
