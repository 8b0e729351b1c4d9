// What an army can do at the machine itself, and the two rolls that bring hazards through it.
import { arriveAt, DECLINE, IGNITE, SHUTDOWN, STACK } from './actions.ts';
import { reveal } from './chits.ts';
import { destroyPortal } from './damage.ts';
import { canStand } from './movement.ts';
import { HAZARDS } from './params.ts';
import { focusOn, isExposed, isWaiting, nameOf, place, portalOf, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { rollsHit } from './volley.ts';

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

export function tryShutdown(state: State, unit: Unit, play: Play): void {
  const { side } = unit;
  state.activation.shutdownTries++;
  if (!rollsHit(play.dice.stream('shutting the portal down', side), play)) return;
  play.narrate?.(`${nameOf(unit)} shuts the portal down`, focusOn(unit, portalOf(state)));
  state.portal.running = false;
  state.portal.shutBy = side;
  play.emit.portal(1, side, 'shutdown');
}

export function stack(state: State, unit: Unit): void {
  unit.crates--;
  state.portal.pile++;
}

export function ignite(state: State, unit: Unit, play: Play): void {
  const { side } = unit;
  const portal = portalOf(state);
  const explodes = rollsHit(play.dice.stream('setting off the crates', side), play);
  play.narrate?.(
    `${nameOf(unit)} ${explodes ? 'sets' : 'fails to set'} off the crates at the portal`,
    focusOn(unit, portal),
  );
  play.emit.damage(explodes ? portal.health : 0, side, 'crates');
  if (explodes) destroyPortal(state, portal, side, 'crates', play);
}

const FIRST_SUMMONS_ROUND = 2;

type Roll = 'free' | 'paid';

/** The free roll, at the start of a round. */
export function rollForCreature(state: State, play: Play): boolean {
  if (play.params.portal.rolls !== 'separate' || !state.portal.running) return false;
  if (!canArrive(state, 'free', play)) return false;
  play.narrate?.('the portal is running, and may let a creature through', { side: HAZARDS, piece: portalOf(state).id });
  return rollsHit(play.dice.stream('a creature arrives'), play);
}

/** Whether hazards may pay a turn to roll. */
export function maySummon(state: State, rules: Rules): boolean {
  const { rolls, offStopsAliens } = rules.params.portal;
  if (rolls === 'none' || state.portal.summoned || state.round < FIRST_SUMMONS_ROUND) return false;
  return (state.portal.running || !offStopsAliens) && canArrive(state, 'paid', rules);
}

export function rollToSummon(play: Play): boolean {
  return rollsHit(play.dice.stream('an alien arrives'), play);
}

export function arrivalActions(state: State, rules: Rules): number[] {
  const roll = state.phase === 'summons' ? 'paid' : 'free';
  const callers = state.forces[HAZARDS].filter((unit) => answers(unit, roll, rules));
  const distinct = callers.filter((unit) => callers.find(({ card }) => card === unit.card) === unit);
  const legal = [DECLINE];
  for (const cell of rules.tables.board.neighbours[portalOf(state).cell]) {
    for (const unit of distinct) if (canStand(state, unit, cell)) legal.push(arriveAt(unit.id, cell));
  }
  return legal;
}

export function arrive(state: State, unit: Unit, cell: number, { emit }: Play): void {
  const portal = portalOf(state);
  if (portal.hidden) reveal(state, portal);
  place(state, unit, cell);
  emit.arrivals(1, HAZARDS, unit.card.name);
}

function answers(unit: Unit, roll: Roll, { params }: Rules): boolean {
  if (!isWaiting(unit)) return false;
  return params.portal.rolls === 'merged' || unit.card.role === (roll === 'paid' ? 'alien' : 'creature');
}

function canArrive(state: State, roll: Roll, rules: Rules): boolean {
  const portal = portalOf(state);
  if (portal.gone) return false;
  const caller = state.forces[HAZARDS].find((unit) => answers(unit, roll, rules));
  const doorstep = rules.tables.board.neighbours[portal.cell];
  return caller !== undefined && doorstep.some((cell) => canStand(state, caller, cell));
}
