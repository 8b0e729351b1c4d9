import { PathFinder, type Steps } from '../../boards/index.ts';
import {
  canCollide,
  canSlice,
  collide,
  fire,
  mayFire,
  repair,
  repairAt,
  shotRange,
  slice,
  slicesLeft,
} from './attacks.ts';
import {
  activeUnit,
  collideWith,
  costOf,
  destinationOf,
  END,
  fireAt,
  isAlive,
  isEnemy,
  kindOf,
  moveTo,
  REPAIR,
  type State,
  sliceAt,
  targetOf,
  type Unit,
} from './state.ts';
import type { Play, Rules } from './tables.ts';
import { endTurn } from './turns.ts';
import { MAX_CELLS } from './zone.ts';

// Working space: each search fills both afresh.
const paths = new PathFinder(MAX_CELLS);
const barred = new Uint8Array(MAX_CELLS);

export function stepsFor(unit: Unit, { tables }: Rules): Steps {
  return unit.air ? tables.geometry.airSteps : tables.geometry.groundSteps;
}

/** Adds to `moves` one for each cell that the active unit could reach from `from`, by its cheapest path. */
export function movesFrom(state: State, from: number, points: number, rules: Rules, moves: number[] = []): number[] {
  const unit = activeUnit(state);
  barCells(state, unit, rules);
  const count = paths.search(stepsFor(unit, rules), [from], points, barred);
  for (let index = 1; index < count; index++) {
    const cell = paths.reached(index);
    moves.push(moveTo(cell, paths.costTo(cell)));
  }
  return moves;
}

function move(state: State, cell: number, cost: number): void {
  activeUnit(state).cell = cell;
  state.movePoints -= cost;
}

function barCells(state: State, mover: Unit, { params }: Rules): void {
  if (mover.air) barred.fill(0);
  else barred.set(state.ruined);
  for (const other of state.units) {
    const inTheWay = other.air === mover.air || (other.air && !params.driveUnder);
    if (inTheWay && other !== mover && isAlive(other)) barred[other.cell] = 1;
  }
}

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
