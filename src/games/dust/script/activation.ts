// An action scores what it does, plus the best use of the action after it, plus the place where the unit then stops.

import { cellOf, kindOf, subjectOf } from '../actions.ts';
import { canTopple } from '../combat.ts';
import { allowanceOf, canStand } from '../movement.ts';
import { meanAttack, shareLost, worthOf } from '../odds.ts';
import { HAZARDS } from '../params.ts';
import { isBesidePortal } from '../portal.ts';
import { inSight } from '../sight.ts';
import { ACTIONS, activeUnit, isArmy, isOnTable, NEUTRAL, type Unit } from '../state.ts';
import { bestChore, igniteWorth, shutdownWorth, stackWorth } from './chores.ts';
import { type Goal, goalOf, stepsLeft } from './goals.ts';
import { bestAttack, type Outlook, quarryNear } from './outlook.ts';

/** Charged for any action, so that a unit does nothing rather than something useless. */
const EFFORT = 0.01;
/** Cover and danger count only with an enemy about this near. */
const NEAR = 4;
/** Like `Style.caution`, but every style keeps its walkers from massive creatures. */
const FEAR_OF_IMPACT = 0.5;
/** A probe that clears the way also counts as this much of a step. */
const PROBE = 0.6;

const COVER = { none: 0, soft: 1, hard: 2 };

interface Plan {
  readonly outlook: Outlook;
  readonly unit: Unit;
  readonly goal: Goal;
  /** What it could attack after a move, or be attacked by. */
  readonly quarry: readonly Unit[];
  /** Those of them that it keeps away from. */
  readonly feared: readonly Unit[];
  /** The chits that it could scout after a move. */
  readonly chits: readonly Unit[];
  /** The worth of one step towards the goal. */
  readonly step: number;
  /** The worth of soft cover. */
  readonly shelter: number;
}

export function activationScores(outlook: Outlook, actions: readonly number[]): number[] {
  const plan = planOf(outlook);
  const { unit } = plan;
  const isFirstAction = outlook.state.activation.actionsLeft === ACTIONS;
  const here = isOnTable(unit) ? placeWorth(plan, unit.cell) : -Infinity;

  const scores: number[] = [];
  let bestPlace = here;
  for (const action of actions) {
    if (kindOf(action) !== 'move') {
      scores.push(0);
      continue;
    }
    const place = placeWorth(plan, cellOf(action));
    bestPlace = Math.max(bestPlace, place);
    scores.push(place + (isFirstAction ? secondAction(plan, cellOf(action)) : 0) - 2 * EFFORT);
  }

  for (let index = 0; index < actions.length; index++) {
    const kind = kindOf(actions[index]);
    if (kind === 'move') continue;
    if (kind === 'end') scores[index] = here;
    else if (kind === 'sustain') scores[index] = here + attackWorth(plan, unit.cell, 'sustained') - EFFORT;
    else {
      const attack = kind === 'attack' ? 0 : attackWorth(plan, unit.cell, 'plain');
      const instead = Math.max(attack, choreWorth(plan, unit.cell));
      const after = isFirstAction ? Math.max(bestPlace, here + instead) : here;
      scores[index] = deedWorth(plan, actions[index]) + after - EFFORT;
    }
  }
  return scores;
}

function planOf(outlook: Outlook): Plan {
  const { state, style, rules } = outlook;
  const unit = activeUnit(state);
  const goal = goalOf(outlook, unit);
  const horizon = Math.max(unit.card.reach, NEAR) + allowanceOf(unit, true);
  const quarry = isOnTable(unit) ? quarryNear(outlook, unit, horizon) : [];

  const feared: Unit[] = [];
  let isThreatened = false;
  for (const other of quarry) {
    if (other.side === NEUTRAL || !isArmy(unit.side)) continue;
    isThreatened ||= rules.tables.board.distance(unit.cell, other.cell) <= NEAR + 1;
    if (style.caution > 0 || canTopple(other, unit)) feared.push(other);
  }
  const shelter = isThreatened && unit.card.infantry ? style.cover : 0;
  return {
    outlook,
    unit,
    goal,
    quarry,
    feared,
    chits: chitsNear(outlook, unit),
    step: style.advance * goal.urgency,
    shelter,
  };
}

function chitsNear({ state, rules }: Outlook, unit: Unit): Unit[] {
  if (!isArmy(unit.side) || !isOnTable(unit)) return [];
  const reach = allowanceOf(unit, true) + 1;
  return state.forces[HAZARDS].filter(
    ({ hidden, cell }) => hidden && rules.tables.board.distance(unit.cell, cell) <= reach,
  );
}

function placeWorth(plan: Plan, cell: number): number {
  const { outlook, goal, step, shelter, feared } = plan;
  let worth = -step * stepsLeft(outlook, goal, cell);
  if (shelter > 0) worth += shelter * COVER[outlook.state.island.terrain[cell].cover];
  return feared.length > 0 ? worth - danger(plan, cell) : worth;
}

/** The most that one enemy could destroy by moving up and attacking. */
function danger({ outlook: { state, rules, style }, unit, feared }: Plan, cell: number): number {
  let worst = 0;
  for (const enemy of feared) {
    const range = Math.max(1, rules.tables.board.distance(enemy.cell, cell) - enemy.card.move);
    if (range > enemy.card.reach || (range > 1 && !inSight(state, enemy.cell, cell, rules))) continue;
    const fear = canTopple(enemy, unit) ? Math.max(FEAR_OF_IMPACT, style.caution) : style.caution;
    worst = Math.max(worst, fear * shareLost(unit, meanAttack(state, enemy, unit, range, 'plain', rules)));
  }
  return worst * worthOf(unit);
}

/** The best use of a last action taken from this cell. */
function secondAction(plan: Plan, cell: number): number {
  return Math.max(
    onwardWorth(plan, cell),
    attackWorth(plan, cell, 'plain'),
    choreWorth(plan, cell),
    scoutingWorth(plan, cell),
  );
}

/** Beside a chit, a unit either spots it or can probe it, and so denies it an ambush. */
function scoutingWorth({ outlook, chits }: Plan, cell: number): number {
  for (const chit of chits)
    if (outlook.rules.tables.board.distance(cell, chit.cell) === 1) return outlook.style.scouting;
  return 0;
}

/** A further move is reckoned at full length, unless it is a single step and that is blocked. */
function onwardWorth({ outlook, unit, goal, step }: Plan, cell: number): number {
  const left = stepsLeft(outlook, goal, cell);
  if (left === 0) return 0;
  for (const next of outlook.rules.tables.board.neighbours[cell]) {
    const isOpen = canStand(outlook.state, unit, next) || unit.card.move > 1;
    if (isOpen && stepsLeft(outlook, goal, next) < left) return step * Math.min(unit.card.move, left);
  }
  return 0;
}

function attackWorth({ outlook, unit, quarry }: Plan, cell: number, manner: 'plain' | 'sustained'): number {
  return bestAttack(outlook, unit, cell, quarry, manner);
}

function choreWorth({ outlook, unit }: Plan, cell: number): number {
  return isArmy(unit.side) && isBesidePortal(outlook.state, cell, outlook.rules) ? bestChore(outlook, unit) : 0;
}

function deedWorth(plan: Plan, action: number): number {
  const { outlook, unit, goal, step } = plan;
  switch (kindOf(action)) {
    case 'attack':
      // An attack must fire something, so one with no target worth hitting would hit one that is best spared.
      return attackWorth(plan, unit.cell, 'plain') || -Infinity;
    case 'probe': {
      const chit = outlook.state.units[subjectOf(action)];
      const isInTheWay = stepsLeft(outlook, goal, chit.cell) < stepsLeft(outlook, goal, unit.cell);
      return outlook.style.scouting + (isInTheWay ? PROBE * step : 0);
    }
    case 'shutdown':
      return shutdownWorth(outlook);
    case 'stack':
      return stackWorth(outlook);
    default:
      return igniteWorth(outlook);
  }
}
