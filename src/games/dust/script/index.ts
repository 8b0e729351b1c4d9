import { bestOf, script } from '../../../engine/index.ts';
import { cellOf, DECLINE, END, SPRING, SUMMON, subjectOf } from '../actions.ts';
import { allowanceOf, destinations } from '../movement.ts';
import { activeUnit, isArmy, isExposed, isOnTable, portalOf, type State, type Unit } from '../state.ts';
import type { Seat } from '../tables.ts';
import { activationScores } from './activation.ts';
import { aimScore, packScore, reactionScore } from './fire.ts';
import { preyOf, siteFor } from './goals.ts';
import { closingFire } from './last-hit.ts';
import {
  BALANCED,
  bestAttack,
  CAUTIOUS,
  knobsOf,
  type Outlook,
  outlookOf,
  quarryNear,
  raceOf,
  racingWorth,
  type Style,
} from './outlook.ts';

export const agents = { balanced: playerOf(BALANCED), cautious: playerOf(CAUTIOUS) };

/** Plays any of the three sides. It keeps no plan, so it can start anywhere. */
function playerOf(style: Style) {
  return script(knobsOf(style), (state: State, actions: number[], seat: Seat & { knobs: Style }) => {
    const scores = scoresOf(outlookOf(state, seat.tables.sideOf[seat.side], seat.knobs, seat), actions);
    return bestOf(actions, (_, index) => scores[index], seat.dice);
  });
}

function scoresOf(outlook: Outlook, actions: readonly number[]): number[] {
  const { state } = outlook;
  switch (state.phase) {
    case 'activation':
      if (activeUnit(state).hidden) return actions.map((action) => chitScore(outlook, action));
      return activationScores(outlook, actions);
    case 'turn':
      return actions.map((action) => turnScore(outlook, action));
    case 'aim':
      return actions.map((action) => aimScore(outlook, action));
    case 'reaction':
      return actions.map((action) => reactionScore(outlook, action));
    case 'pack':
      return actions.map((action) => packScore(outlook, action));
    case 'lead':
      return actions.map((action) => leadScore(outlook, action));
    default:
      return actions.map((action) => arrivalScore(outlook, action));
  }
}

/** Aliens are called before all but the best attacks, as they may find the portal shut later. */
const SUMMONS_WORTH = 10;
/** Among units with nothing to attack, those in front go first and so make room. */
const PER_STEP_BEHIND = 0.01;

const leadScore = ({ side }: Outlook, action: number): number => Number(subjectOf(action) === side);

/** The unit with the best attack in hand goes first, before it is hurt or its target leaves. */
function turnScore(outlook: Outlook, action: number): number {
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
  if (!isArmy(side) || !isExposed(portal) || closingFire(state, unit, rules) === 0) return 0;
  const waiting = raceOf(outlook).after(undefined)[portal.health];
  return racingWorth(outlook, waiting - raceOf(outlook).after(unit)[portal.health]);
}

/** A chit takes this many squares longer a way to stay in cover. */
const LURKING = 1.5;

/** A chit springs when it can strike, and otherwise creeps through cover towards its prey. Blanks creep alike. */
function chitScore(outlook: Outlook, action: number): number {
  const chit = activeUnit(outlook.state);
  if (action === SPRING) return canStrike(outlook, chit) ? Infinity : -Infinity;
  const cell = action === END ? chit.cell : cellOf(action);
  const isHidden = outlook.state.island.terrain[cell].hides;
  return (isHidden ? LURKING : 0) - distanceToPrey(outlook, chit, cell);
}

/** The dearest hazard, as near as may be to its prey. */
function arrivalScore(outlook: Outlook, action: number): number {
  if (action === DECLINE) return -Infinity;
  const unit = outlook.state.units[subjectOf(action)];
  return unit.card.cost - distanceToPrey(outlook, unit, cellOf(action)) / outlook.rules.tables.board.grid.size;
}

function distanceToPrey(outlook: Outlook, hazard: Unit, cell: number): number {
  const prey = preyOf(outlook, hazard, cell);
  return prey ? outlook.rules.tables.board.distance(cell, prey.cell) : 0;
}

function canStrike(outlook: Outlook, chit: Unit): boolean {
  const { state, rules } = outlook;
  const { reach, lines } = chit.card;
  const allowance = allowanceOf(chit, true);
  const prey = quarryNear(outlook, chit, allowance + reach).filter(({ card }) =>
    lines.some(({ effects }) => effects[card.index].dice > 0),
  );
  if (prey.length === 0) return false;
  const stops = [chit.cell, ...destinations(state, chit, allowance, rules)];
  return prey.some(({ cell }) => stops.some((stop) => rules.tables.board.distance(stop, cell) <= reach));
}
