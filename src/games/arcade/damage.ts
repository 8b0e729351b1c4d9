import { activeUnit, cardOf, isAlive, type State, type Unit } from './state.ts';
import type { Attack, Play } from './tables.ts';

/** The active unit deals damage: to an enemy, an ally or itself. */
export function hurt(state: State, victim: Unit, amount: number, attack: Attack, play: Play): void {
  const { emit } = play;
  const { side, subjects } = cardOf(activeUnit(state), play);
  const removed = Math.min(amount, victim.endurance);
  victim.endurance -= removed;

  if (victim.side === side) emit.selfDamage(removed, side, attack);
  else {
    emit.damage(removed, side, subjects[attack]);
    if (!isAlive(victim)) emit.overkill(amount - removed, side, subjects[attack]);
  }
  if (isAlive(victim)) return;
  emit.losses(1, victim.side, cardOf(victim, play).name);
  if (!victim.air) destroyFloor(state, victim.cell, play);
}

export function destroyFloor(state: State, cell: number, { tables, emit }: Play): void {
  if (tables.geometry.tiles[cell] !== 'floor' || state.ruined[cell] || state.floorCardsLeft === 0) return;
  state.ruined[cell] = 1;
  state.floorCardsLeft--;
  emit.floorDestroyed(1);
}
