import type { Point } from '../../boards/index.ts';
import { moveOn, PASS } from './actions.ts';
import { movesOf } from './courses.ts';
import { hurt } from './damage.ts';
import { SLUDGE } from './field.ts';
import { activeCombatant, put, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';

export function moveActions(state: State, rules: Rules): number[] {
  const legal = [PASS];
  for (const { course } of movesOf(state, activeCombatant(state), rules)) legal.push(moveOn(course));
  return legal;
}

/** Staying put is a move to where it stands, since sludge harms it even so. */
export function move(state: State, to: Point, play: Play): void {
  const mover = activeCombatant(state);
  const waded = SLUDGE.isCrossed(mover.at, to);
  put(mover, to);
  if (waded) hurt(state, mover, play.params.sludge, 'sludge', play);
}
