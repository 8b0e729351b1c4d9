import { ENTRY_POINTS, isFree } from './field.ts';
import { SIDES } from './params.ts';
import {
  activeCombatant,
  type Combatant,
  type Figure,
  figuresBesides,
  type Interloper,
  NOBODY,
  nameOf,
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
  if (target.type === 'combatant') {
    play.narrate?.(`${nameOf(state, dealer)}'s ${attack} hits: ${woundText(state, target, damage)}`, {
      piece: dealer.id,
      target: target.id,
    });
    return hurt(state, target, damage, attack, play, dealer);
  }
  play.narrate?.(
    `${nameOf(state, dealer)}'s ${attack} destroys ${nameOf(state, target)}${handOverText(state, dealer, play)}`,
    { piece: dealer.id, target: target.id },
  );
  target.fielded = false;
  dealer.score += play.params.downScore;
  play.emit.downed(1, dealer.id, target.type);
  handOver(state, target, dealer, play);
}

export function miss(state: State, target: Figure, attack: Attack, play: Play): void {
  const { id } = activeCombatant(state);
  play.narrate?.(`${SIDES[id]}'s ${attack} misses ${nameOf(state, target)}`, { piece: id, target: target.id });
  if (target.type === 'combatant') play.emit.damage(0, id, attack);
}

/** What so much damage is about to do to a combatant, for a replay. */
export function woundText(state: State, victim: Combatant, damage: number): string {
  const result = damage < victim.wounds ? `has ${victim.wounds - damage} left` : 'is knocked out';
  return `${nameOf(state, victim)} suffers ${damage} ${damage === 1 ? 'wound' : 'wounds'}, and ${result}`;
}

function handOverText(state: State, destroyer: Combatant, { params }: Rules): string {
  if (!params.interlopers.reinforce) return '';
  return `, whose figure goes to ${nameOf(state, state.combatants[sideAfter(state, destroyer.id)])}`;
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
  const isMilitary = source === 'interloper' || source === 'military';
  if (isMilitary && removed > 0) emit.militaryWounds(removed, victim.id);
  if (victim.wounds > 0) return;

  victim.fielded = false;
  if (dealer) dealer.score += params.knockoutScore;
  if (isMilitary) emit.militaryKnockouts(1, victim.id);
  emit.overkill(damage - removed, dealer?.id, source);
  passOnFigures(state, victim);
}

function handOver(state: State, destroyed: Interloper, destroyer: Combatant, { params }: Rules): void {
  if (params.interlopers.reinforce) destroyed.holder = sideAfter(state, destroyer.id);
}

function passOnFigures(state: State, fallen: Combatant): void {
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
