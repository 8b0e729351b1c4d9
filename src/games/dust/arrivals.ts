// The two rolls that bring hazards through the portal.
import { arriveAt, DECLINE } from './actions.ts';
import { reveal } from './chits.ts';
import { rollsHit } from './dice.ts';
import { canStand } from './movement.ts';
import { HAZARDS } from './params.ts';
import { isWaiting, place, portalOf, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';

const FIRST_SUMMONS_ROUND = 2;

type Roll = 'free' | 'paid';

/** The free roll, at the start of a round. */
export function rollForCreature(state: State, play: Play): boolean {
  if (play.params.portal.rolls !== 'separate' || !state.portal.running) return false;
  return canArrive(state, 'free', play) && rollsHit(play.dice.stream('creatures'), play);
}

/** Whether hazards may pay a turn to roll. */
export function maySummon(state: State, rules: Rules): boolean {
  const { rolls, offStopsAliens } = rules.params.portal;
  if (rolls === 'none' || state.portal.summoned || state.round < FIRST_SUMMONS_ROUND) return false;
  return (state.portal.running || !offStopsAliens) && canArrive(state, 'paid', rules);
}

export function rollToSummon(play: Play): boolean {
  return rollsHit(play.dice.stream('aliens'), play);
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
