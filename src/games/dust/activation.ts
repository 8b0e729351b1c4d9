import { ATTACK, creepTo, END, moveTo, probeAt, SPRING, SUSTAIN } from './actions.ts';
import { allowanceOf, destinations } from './movement.ts';
import { addPortalActions, isBesidePortal } from './portal.ts';
import { ask } from './rounds.ts';
import { spot } from './spotting.ts';
import { ACTIONS, activeUnit, isArmy, isOnTable, type State, type Unit, unitAt } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { hasTarget } from './targets.ts';

export function beginActivation(state: State, unit: Unit, play: Play): void {
  const { activation } = state;
  activation.serial++;
  activation.unit = unit.id;
  activation.actionsLeft = ACTIONS;
  activation.hasMoved = false;
  activation.hasAttacked = false;
  activation.shutdownTries = 0;
  activation.isAmbush = false;
  activation.reacted = 0;
  unit.spent = true;
  spot(state, unit, play);
  ask(state, unit.side, 'activation');
}

export function activationActions(state: State, rules: Rules): number[] {
  const { actionsLeft, hasMoved, hasAttacked } = state.activation;
  const unit = activeUnit(state);
  if (unit.hidden) return chitActions(state, unit, rules);

  const legal = destinations(state, unit, allowanceOf(unit, !hasMoved), rules).map(moveTo);
  // A unit that can enter must, or an army could sit out the game where nothing can reach it.
  if (!isOnTable(unit)) return legal.length > 0 ? legal : [END];
  legal.push(END);
  if (!hasAttacked && hasTarget(state, unit, rules)) {
    legal.push(ATTACK);
    if (actionsLeft === ACTIONS) legal.push(SUSTAIN);
  }
  if (!isArmy(unit.side)) return legal;
  for (const cell of rules.tables.board.neighbours[unit.cell]) {
    const other = unitAt(state, cell);
    if (other?.hidden) legal.push(probeAt(other.id));
  }
  if (isBesidePortal(state, unit.cell, rules)) addPortalActions(state, unit, rules, legal);
  return legal;
}

function chitActions(state: State, chit: Unit, rules: Rules): number[] {
  const legal = [END, ...destinations(state, chit, 1, rules).map(creepTo)];
  if (chit.card.role !== 'blank') legal.push(SPRING);
  return legal;
}
