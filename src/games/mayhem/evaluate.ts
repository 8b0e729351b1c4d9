import { BOARD } from './board.ts';
import { targetOf } from './firing.ts';
import { canStayOnBoard } from './flight.ts';
import { meanHarm } from './odds.ts';
import { FIREPOWER, inPlay, pipsIn, pipsOf, rotationsOf, SPEED, unusedIn } from './ship.ts';
import { activeShip, type State } from './state.ts';
import type { Rules } from './tables.ts';

// A group's standing is counted in pips.
const COUNTER = 40;
/** A lost ship returns with 21 pips on average, but it misses a turn and spawns anywhere. */
const LOST_SHIP = 6;
/** What a pip in Firepower is worth over one elsewhere. */
const ARMED = 0.3;
/** A shot in hand counts for a little less than one made, so that making it is progress. */
const IN_HAND = 0.8;
/** The lead that multiplies a group's odds of winning by e. */
const SPREAD = 45;

/** The chance that a side's group wins, guessed from counters, pips and what the active ship is about to do. */
export function evaluate(state: State, side: number, rules: Rules): number {
  const standings = state.counters.map((counters) => counters * COUNTER);
  for (const ship of state.ships) {
    standings[ship.group] += pipsOf(ship) === 0 ? LOST_SHIP : pipsOf(ship) + ARMED * pipsIn(ship, FIREPOWER);
  }
  if (state.step === 'flight' && inPlay(activeShip(state))) foresee(state, standings, rules);
  const weights = standings.map((standing) => Math.exp(standing / SPREAD));
  return weights[state.ships[side].group] / weights.reduce((sum, weight) => sum + weight);
}

/** Moves and rotations change no pips, so the shot or the exit that they lead to is counted. */
function foresee(state: State, standings: number[], rules: Rules): void {
  const ship = activeShip(state);
  if (!canStayOnBoard(ship, unusedIn(ship, SPEED), rotationsOf(ship), rules)) {
    const fine = Math.min(rules.params.crashCost, state.counters[ship.group]);
    standings[ship.group] -= fine * COUNTER + Math.max(0, pipsOf(ship) - LOST_SHIP);
  }
  const volley = unusedIn(ship, FIREPOWER);
  for (let line = 0; line < rules.tables.lines.length; line++) {
    const target = targetOf(state, ship, line, rules);
    if (!target) continue;
    const range = BOARD.distance(ship.cell, target.cell);
    standings[target.group] -= IN_HAND * meanHarm(ship, volley, range, target, 0, rules);
    return;
  }
}
