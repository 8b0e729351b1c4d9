import { PathFinder, type Steps } from '../../boards/index.ts';
import { moveTo } from './actions.ts';
import { activeUnit, isAlive, type State, type Unit } from './state.ts';
import type { Rules } from './tables.ts';
import { ZONE } from './zone.ts';

// Working space: each search fills both afresh.
const paths = new PathFinder(ZONE.size);
const barred = new Uint8Array(ZONE.size);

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

export function move(state: State, cell: number, cost: number): void {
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
