import { collideWith, costOf, destinationOf, END, fireAt, kindOf, REPAIR, sliceAt, targetOf } from './actions.ts';
import { canCollide, collide } from './collision.ts';
import { fire, mayFire, shotRange } from './firing.ts';
import { move, movesFrom } from './movement.ts';
import { repair, repairAt } from './repair.ts';
import { canSlice, slice, slicesLeft } from './slice.ts';
import { activeUnit, isAlive, isEnemy, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { endTurn } from './turns.ts';

/** Two moves running would reach nothing that one cannot, so the second is never offered. */
export function actions(state: State, rules: Rules): number[] {
  const inPlace = actionsInPlace(state, rules);
  return state.justMoved ? inPlace : movesFrom(state, activeUnit(state).cell, state.movePoints, rules, inPlace);
}

/** All that the active unit may do without moving. */
function actionsInPlace(state: State, rules: Rules): number[] {
  const unit = activeUnit(state);
  const slices = slicesLeft(state, state.movePoints, rules);
  const armed = mayFire(unit, state.slicesMade > 0, rules);
  const legal = [END];
  for (const target of state.units) {
    if (!isEnemy(target, unit)) continue;
    if (slices > 0 && canSlice(unit, unit.cell, target)) legal.push(sliceAt(target.id));
    if (canCollide(unit, unit.cell, state.movePoints, target, rules)) legal.push(collideWith(target.id));
    if (armed && shotRange(unit.cell, target, rules) > 0) legal.push(fireAt(target.id));
  }
  if (repairAt(unit, unit.cell, rules) > 0) legal.push(REPAIR);
  return legal;
}

export function apply(state: State, action: number, play: Play): void {
  const kind = kindOf(action);
  state.justMoved = kind === 'move';
  switch (kind) {
    case 'move':
      return move(state, destinationOf(action), costOf(action));
    case 'slice':
      return slice(state, state.units[targetOf(action)], play);
    case 'collide':
      collide(state, state.units[targetOf(action)], play);
      if (isAlive(activeUnit(state))) return;
      break;
    case 'fire':
      fire(state, state.units[targetOf(action)], play);
      break;
    case 'repair':
      repair(activeUnit(state), play);
      break;
  }
  endTurn(state, play);
}
