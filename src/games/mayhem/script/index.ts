import { EVADE, PASS, SHIFT, volleyOf } from '../actions.ts';
import { BOARD, EMPTY, firstAhead, SPAWN_POINTS } from '../board.ts';
import { hasRecoil } from '../ramming.ts';
import { areEnemies, FACES, inPlay, pipsOf } from '../ship.ts';
import { nextFreePoint } from '../spawning.ts';
import { actingShip, activeShip, type State } from '../state.ts';
import type { Seat } from '../tables.ts';
import { allocationWorth, recalibrationWorth, rechargeWorth } from './loadout.ts';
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
