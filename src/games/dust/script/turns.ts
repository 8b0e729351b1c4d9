// Scores for who starts a round, and for which unit acts next.
import { DECLINE, SUMMON, subjectOf } from '../actions.ts';
import { meanAttack } from '../odds.ts';
import { isArmy, isExposed, isOnTable, portalOf, type Unit } from '../state.ts';
import { siteFor } from './goals.ts';
import { bestAttack, type Outlook, quarryNear, raceOf, racingWorth } from './outlook.ts';

/** Aliens are called before all but the best attacks, as they may find the portal shut later. */
const SUMMONS_WORTH = 10;
/** Among units with nothing to attack, those in front go first and so make room. */
const PER_STEP_BEHIND = 0.01;

export const leadScore = ({ side }: Outlook, action: number): number => Number(subjectOf(action) === side);

/** The unit with the best attack in hand goes first, before it is hurt or its target leaves. */
export function turnScore(outlook: Outlook, action: number): number {
  if (action === SUMMON) return SUMMONS_WORTH;
  if (action === DECLINE) return -Infinity;
  const { state, side } = outlook;
  const unit = state.units[subjectOf(action)];
  // Units that have yet to enter, and chits, wait for the rest to commit themselves.
  if (!isOnTable(unit) || unit.hidden) return -1;
  const attack = bestAttack(outlook, unit, unit.cell, quarryNear(outlook, unit, unit.card.reach), 'sustained');
  const steps = isArmy(side) && !unit.card.afloat ? siteFor(state, side).steps[unit.cell] : 0;
  return attack - threatGivenUp(outlook, unit) - PER_STEP_BEHIND * steps;
}

/** A gun that has yet to act keeps the rival from weakening the portal, so it does well to wait. */
function threatGivenUp(outlook: Outlook, unit: Unit): number {
  const { state, side, rules } = outlook;
  const portal = portalOf(state);
  if (!isArmy(side) || !isExposed(portal) || meanAttack(state, unit, portal, 1, 'plain', rules) === 0) return 0;
  const waiting = raceOf(outlook).after(undefined)[portal.health];
  return racingWorth(outlook, waiting - raceOf(outlook).after(unit)[portal.health]);
}
