import { overwatchWith, PASS } from './actions.ts';
import { BOARD } from './board.ts';
import { targetOf, volleysAt } from './firing.ts';
import { inPlay, type Ship } from './ship.ts';
import { actingShip, activeShip, ask, mayReact, type State } from './state.ts';
import type { Rules } from './tables.ts';

export const mayWatch = (ship: Ship, rules: Rules): boolean => rules.params.advanced.overwatch && mayReact(ship, rules);

/** After a move, asks the first watcher from this place in the turn order on. With none, the mover flies on. */
export function offerOverwatch(state: State, from: number, rules: Rules): void {
  const mover = activeShip(state);
  for (let place = from; place < state.order.length && inPlay(mover); place++) {
    const watcher = state.ships[state.order[place]];
    const facing = inPlay(watcher) && BOARD.inLine(watcher.cell, watcher.heading, mover.cell);
    if (facing && mayWatch(watcher, rules) && targetOf(state, watcher, rules) === mover) {
      return ask(state, 'overwatch', watcher.side);
    }
  }
  ask(state, 'flight', mover.side);
}

export function askNextWatcher(state: State, rules: Rules): void {
  offerOverwatch(state, state.order.indexOf(state.actor) + 1, rules);
}

export function overwatchActions(state: State, rules: Rules): number[] {
  return [PASS, ...volleysAt(activeShip(state), actingShip(state), rules).map(overwatchWith)];
}
