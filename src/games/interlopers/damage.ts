import { handOver, passOnFigures } from './reinforcements.ts';
import { activeCombatant, type Combatant, type Figure, type State } from './state.ts';
import type { Play } from './tables.ts';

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
