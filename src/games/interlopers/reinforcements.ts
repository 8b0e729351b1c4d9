import { placeAt } from './actions.ts';
import { ENTRY_POINTS } from './field.ts';
import {
  activeCombatant,
  type Combatant,
  figuresBesides,
  type Interloper,
  NOBODY,
  put,
  type State,
  sideAfter,
} from './state.ts';
import type { Play, Rules } from './tables.ts';
import { isFree } from './terrain.ts';

export function handOver(state: State, destroyed: Interloper, destroyer: Combatant, { params }: Rules): void {
  if (params.interlopers.reinforce) destroyed.holder = sideAfter(state, destroyer.id);
}

export function passOnFigures(state: State, fallen: Combatant): void {
  for (const interloper of state.interlopers) {
    if (interloper.holder === fallen.id) interloper.holder = sideAfter(state, fallen.id);
  }
}

/** Figures of one type are alike, so only the first of each is offered. */
export function placements(state: State): number[] {
  const held = state.interlopers.filter(({ holder }) => holder === activeCombatant(state).id);
  const legal: number[] = [];
  for (const interloper of held) {
    if (held.find(({ type }) => type === interloper.type) !== interloper) continue;
    const figures = figuresBesides(state);
    ENTRY_POINTS.forEach((point, entry) => {
      if (isFree(state, point, figures)) legal.push(placeAt(interloper.id, entry));
    });
  }
  return legal;
}

export function place(interloper: Interloper, entry: number, { emit }: Play): void {
  emit.placed(1, interloper.holder, interloper.type);
  put(interloper, ENTRY_POINTS[entry]);
  interloper.fielded = true;
  interloper.holder = NOBODY;
}
