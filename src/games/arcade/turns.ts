import { activeUnit, cardOf, enduranceOf, isAlive, type State, type Unit } from './state.ts';
import type { Rules } from './tables.ts';

export const isTimeUp = (state: State, { params }: Rules): boolean => state.turns >= 2 * params.maxRounds;

/** Counted from 1. A round is one turn for each side. */
export function roundOf(state: State, { params }: Rules): number {
  return Math.min(Math.floor(state.turns / 2) + 1, params.maxRounds);
}

/** Activates the unit at the side's pointer. The side must have a unit left. */
export function beginTurn(state: State, side: number, rules: Rules): void {
  let unit = takeCard(state, side, rules);
  while (!isAlive(unit) && rules.params.deadCard === 'skip') unit = takeCard(state, side, rules);
  state.active = unit.id;
  state.movePoints = cardOf(unit, rules).move;
  state.slicesMade = 0;
  state.justMoved = false;
  if (!isAlive(unit)) endTurn(state, rules);
}

export function endTurn(state: State, rules: Rules): void {
  if (enduranceOf(state, 0) === 0 || enduranceOf(state, 1) === 0) return;
  state.turns++;
  if (!isTimeUp(state, rules)) beginTurn(state, 1 - activeUnit(state).side, rules);
}

/** How many turns a living unit's side will take before it next activates that unit. */
export function turnsBefore(state: State, unit: Unit, { params, tables }: Rules): number {
  const row = tables.rows[unit.side];
  let turns = 0;
  for (let position = state.pointers[unit.side]; row[position] !== unit.id; position = (position + 1) % row.length) {
    if (params.deadCard === 'lose' || isAlive(state.units[row[position]])) turns++;
  }
  return turns;
}

function takeCard(state: State, side: number, { tables }: Rules): Unit {
  const row = tables.rows[side];
  const position = state.pointers[side];
  state.pointers[side] = (position + 1) % row.length;
  return state.units[row[position]];
}
