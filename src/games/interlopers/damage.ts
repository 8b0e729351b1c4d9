import { ENTRY_POINTS, isFree } from './field.ts';
import {
  activeCombatant,
  type Combatant,
  type Figure,
  figuresBesides,
  type Interloper,
  NOBODY,
  placeAt,
  put,
  type State,
  sideAfter,
} from './state.ts';
import type { Play, Rules } from './tables.ts';

type Attack = 'blast' | 'shockwave' | 'strike';
type Hazard = 'interloper' | 'sludge' | 'military';

/** The active combatant hits a figure. */
export function hit(state: State, target: Figure, damage: number, attack: Attack, play: Play): void {
  const dealer = activeCombatant(state);
  if (target.type === 'combatant') return hurt(state, target, damage, attack, play, dealer);
  target.fielded = false;
  play.emit.downed(1, dealer.id, target.type);
  handOver(state, target, dealer, play);
}

export function miss(state: State, target: Figure, attack: Attack, { emit }: Play): void {
  if (target.type === 'combatant') emit.damage(0, activeCombatant(state).id, attack);
}

export function hurt(
  state: State,
  victim: Combatant,
  damage: number,
  source: Attack | Hazard,
  play: Play,
  dealer?: Combatant,
): void {
  const { params, emit } = play;
  const removed = Math.min(damage, victim.wounds);
  victim.wounds -= removed;
  if (dealer) dealer.score += removed;
  emit.damage(removed, dealer?.id, source);
  if (removed > 0) emit.suffered(removed, victim.id, source);
  if (victim.wounds > 0) return;

  victim.fielded = false;
  if (dealer) dealer.score += params.knockoutScore;
  emit.overkill(damage - removed, dealer?.id, source);
  passOnFigures(state, victim);
}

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
