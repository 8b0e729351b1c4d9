// What an army can do at the machine itself.
import { IGNITE, SHUTDOWN, STACK } from './actions.ts';
import { destroyPortal } from './damage.ts';
import { rollsHit } from './dice.ts';
import { isExposed, portalOf, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';

export function isBesidePortal(state: State, cell: number, { tables }: Rules): boolean {
  const portal = portalOf(state);
  return isExposed(portal) && tables.board.distance(cell, portal.cell) === 1;
}

/** Adds to `legal` what a unit beside the portal may do. */
export function addPortalActions(state: State, unit: Unit, { params }: Rules, legal: number[]): void {
  if (state.portal.running && state.activation.shutdownTries < params.portal.tries) legal.push(SHUTDOWN);
  if (state.portal.pile >= params.portal.crates) legal.push(IGNITE);
  else if (unit.crates > 0) legal.push(STACK);
}

export function tryShutdown(state: State, { side }: Unit, play: Play): void {
  state.activation.shutdownTries++;
  if (!rollsHit(play.dice.stream('shutdown', side), play)) return;
  state.portal.running = false;
  state.portal.shutBy = side;
  play.emit.portal(1, side, 'shutdown');
}

export function stack(state: State, unit: Unit): void {
  unit.crates--;
  state.portal.pile++;
}

export function ignite(state: State, { side }: Unit, play: Play): void {
  const portal = portalOf(state);
  const explodes = rollsHit(play.dice.stream('ignite', side), play);
  play.emit.damage(explodes ? portal.health : 0, side, 'crates');
  if (explodes) destroyPortal(state, portal, side, 'crates', play);
}
