// Scores for the decisions that only hazards have.
import { cellOf, DECLINE, END, SPRING, subjectOf } from '../actions.ts';
import { allowanceOf, destinations } from '../movement.ts';
import { activeUnit, type Unit } from '../state.ts';
import { preyOf } from './goals.ts';
import { type Outlook, quarryNear } from './outlook.ts';

/** A chit takes this many squares longer a way to stay in cover. */
const LURKING = 1.5;

/** A chit springs when it can strike, and otherwise creeps through cover towards its prey. Blanks creep alike. */
export function chitScore(outlook: Outlook, action: number): number {
  const chit = activeUnit(outlook.state);
  if (action === SPRING) return canStrike(outlook, chit) ? Infinity : -Infinity;
  const cell = action === END ? chit.cell : cellOf(action);
  const isHidden = outlook.state.island.terrain[cell].hides;
  return (isHidden ? LURKING : 0) - distanceToPrey(outlook, chit, cell);
}

/** The dearest hazard, as near as may be to its prey. */
export function arrivalScore(outlook: Outlook, action: number): number {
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
