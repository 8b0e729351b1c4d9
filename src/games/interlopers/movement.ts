import type { Point } from '../../boards/index.ts';
import { destinationOf, movesOf } from './courses.ts';
import { hurt, woundText } from './damage.ts';
import { SLUDGE } from './field.ts';
import {
  activeCombatant,
  type Interloper,
  interloperOf,
  moveOn,
  PASS,
  pick,
  put,
  type State,
  steerOn,
} from './state.ts';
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
  if (!waded) return;
  play.narrate?.(`In the sludge, ${woundText(state, mover, play.params.sludge)}`, { piece: mover.id });
  hurt(state, mover, play.params.sludge, 'sludge', play);
}

export function canBePicked(state: State, interloper: Interloper, rules: Rules): boolean {
  if (!interloper.fielded || interloper.moved) return false;
  // Where a move is compulsory, picking one that is hemmed in would dodge it.
  return !rules.params.interlopers.fullMove || movesOf(state, interloper, rules).length > 0;
}

export function pickActions(state: State, rules: Rules): number[] {
  const legal = passIfAllowed(rules);
  for (const interloper of state.interlopers)
    if (canBePicked(state, interloper, rules)) legal.push(pick(interloper.id));
  return legal;
}

export function steerActions(state: State, rules: Rules): number[] {
  const legal = passIfAllowed(rules);
  for (const { course } of movesOf(state, interloperOf(state, state.picked), rules)) legal.push(steerOn(course));
  return legal;
}

export function steer(state: State, course: number, rules: Rules): void {
  const interloper = interloperOf(state, state.picked);
  put(interloper, destinationOf(state, interloper, course, rules));
  interloper.moved = true;
}

const passIfAllowed = ({ params }: Rules): number[] => (params.interlopers.fullMove ? [] : [PASS]);
