// What a scripted player notices in the course of a game. It plays soundly with none of it.
import { costOf, destinationOf, type Kind, kindOf } from '../actions.ts';
import { actionsInPlace } from '../activation.ts';
import { canSlice, slicesLeft } from '../slice.ts';
import { activeUnit, enduranceOf, isEnemy, type State } from '../state.ts';
import type { Seat } from '../tables.ts';

/** The kinds seen in this game to be legal yet not offered: there is no use in moving to set one up. */
export function forbiddenKinds(state: State, actions: readonly number[], seat: Seat): readonly Kind[] {
  seat.memory.forbidden ??= [];
  const forbidden: Kind[] = seat.memory.forbidden;
  for (const action of actionsInPlace(state, seat)) {
    if (!actions.includes(action) && !forbidden.includes(kindOf(action))) forbidden.push(kindOf(action));
  }
  if (wasSliceWithheld(state, seat) && !forbidden.includes('slice')) forbidden.push('slice');
  return forbidden;
}

/** Notes a move that makes a slice legal. If `end` is all that is then offered, the player is not asked again. */
export function noteChoice(state: State, action: number, seat: Seat): void {
  seat.memory.perch = undefined;
  const unit = activeUnit(state);
  if (!unit.air || kindOf(action) !== 'move' || slicesLeft(state, state.movePoints - costOf(action), seat) < 1) return;
  const cell = destinationOf(action);
  if (state.units.some((other) => isEnemy(other, unit) && canSlice(unit, cell, other))) {
    seat.memory.perch = { id: unit.id, cell, turns: state.turns };
  }
}

function wasSliceWithheld(state: State, { memory: { perch } }: Seat): boolean {
  return perch !== undefined && state.turns > perch.turns && state.units[perch.id].cell === perch.cell;
}

/** The rounds since it last saw the endurance on the board change. */
export function quietRounds(state: State, { memory }: Seat): number {
  const endurance = enduranceOf(state, 0) + enduranceOf(state, 1);
  if (memory.endurance !== endurance) {
    memory.endurance = endurance;
    memory.quietSince = state.turns;
  }
  return (state.turns - memory.quietSince) / 2;
}
