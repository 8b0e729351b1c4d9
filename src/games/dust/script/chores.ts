// What an action spent at the portal is worth.
import { HAZARDS } from '../params.ts';
import { isOnTable, isWaiting, portalOf, type Unit } from '../state.ts';
import { leadByHolding } from './last-hit.ts';
import { type Outlook, pointsWorth, racingWorth } from './outlook.ts';

/** Hazards that are kept out would have plagued the rival too, so only this share of their cost is gained. */
const NUISANCE = 0.15;
/** A squad this near to the portal can bring its crates in time. */
const CRATE_RANGE = 2;

export function shutdownWorth({ state, rules }: Outlook): number {
  const { rounds, hitChance, portal, vp } = rules.params;
  if (!state.portal.running || portal.tries === 0) return 0;
  let waiting = 0;
  for (const unit of state.forces[HAZARDS]) if (isWaiting(unit)) waiting += unit.card.cost;
  const stillToCome = portal.rolls === 'none' ? 0 : (waiting * (rounds - state.round)) / rounds;
  return hitChance * (NUISANCE * stillToCome + pointsWorth(vp.shutdown, rules));
}

/** Destroying the portal outright: below 0 for an army that does better to hold it. */
function demolitionWorth(outlook: Outlook): number {
  const { state, side, rules } = outlook;
  const { artifact, destroy } = rules.params.vp;
  return racingWorth(outlook, artifact * destroy - leadByHolding(state, side, rules));
}

export function igniteWorth(outlook: Outlook): number {
  return outlook.rules.params.hitChance * demolitionWorth(outlook);
}

/** One of the actions that it should take to finish the pile and set it off, if enough crates are near. */
export function stackWorth(outlook: Outlook): number {
  const { state, rules, side } = outlook;
  const { params, tables } = rules;
  const missing = params.portal.crates - state.portal.pile;
  const { cell } = portalOf(state);
  let near = 0;
  for (const unit of state.forces[side]) {
    if (isOnTable(unit) && tables.board.distance(unit.cell, cell) <= CRATE_RANGE) near += unit.crates;
  }
  return near < missing ? 0 : demolitionWorth(outlook) / (missing + 1 / params.hitChance);
}

/** The best that one action beside the portal could do. */
export function bestChore(outlook: Outlook, unit: Unit): number {
  const { state, rules } = outlook;
  const isPileFull = state.portal.pile >= rules.params.portal.crates;
  if (isPileFull) return Math.max(shutdownWorth(outlook), igniteWorth(outlook));
  return Math.max(shutdownWorth(outlook), unit.crates > 0 ? stackWorth(outlook) : 0);
}
