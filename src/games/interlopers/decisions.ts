import { blast, closeAttacks, rangedAttacks, shockwave, smash, strike } from './attacks.ts';
import { destinationOf } from './courses.ts';
import { place, placements } from './damage.ts';
import { move, moveActions, pickActions, steer, steerActions } from './movement.ts';
import {
  activeCombatant,
  buildingOf,
  courseOf,
  entryOf,
  figureOf,
  interloperOf,
  isAtBuilding,
  kindOf,
  PASS,
  type State,
  sideAfter,
  targetOf,
} from './state.ts';
import type { Play, Rules } from './tables.ts';
import { finishTurn, goOnToClose, goOnToPlacing, goOnToRanged } from './turns.ts';

export function actor(state: State): number {
  const { id } = activeCombatant(state);
  return state.phase === 'pick' || state.phase === 'steer' ? sideAfter(state, id) : id;
}

export function actions(state: State, rules: Rules): number[] {
  switch (state.phase) {
    case 'pick':
      return pickActions(state, rules);
    case 'steer':
      return steerActions(state, rules);
    case 'move':
      return moveActions(state, rules);
    case 'ranged':
      return [PASS, ...rangedAttacks(state, rules)];
    case 'close':
      return [PASS, ...closeAttacks(state, rules)];
    case 'place':
      return [PASS, ...placements(state)];
    case 'over':
      return [];
  }
}

export function apply(state: State, action: number, play: Play): void {
  switch (kindOf(action)) {
    case 'pass':
      return pass(state, play);
    case 'pick':
      state.picked = targetOf(action);
      state.phase = 'steer';
      return;
    case 'steer':
      steer(state, courseOf(action), play);
      state.phase = 'move';
      return;
    case 'move':
      move(state, destinationOf(state, activeCombatant(state), courseOf(action), play), play);
      return goOnToRanged(state, play);
    case 'blast':
      blast(state, figureOf(state, targetOf(action)), play);
      return goOnToRanged(state, play);
    case 'shockwave':
      shockwave(state, play);
      return goOnToRanged(state, play);
    case 'strike':
      if (isAtBuilding(action)) smash(state, buildingOf(action), play);
      else strike(state, figureOf(state, targetOf(action)), play);
      return goOnToClose(state, play);
    case 'place':
      place(interloperOf(state, targetOf(action)), entryOf(action), play);
      return goOnToPlacing(state, state.turn, play);
  }
}

function pass(state: State, play: Play): void {
  switch (state.phase) {
    case 'pick':
    case 'steer':
      state.phase = 'move';
      return;
    case 'move':
      move(state, activeCombatant(state).at, play);
      return goOnToRanged(state, play);
    case 'ranged':
      return goOnToClose(state, play);
    case 'close':
      return finishTurn(state, play);
    case 'place':
      return goOnToPlacing(state, state.turn + 1, play);
  }
}
