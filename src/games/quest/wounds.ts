import { rollDice } from './attacks.ts';
import { NONE, type State, type Warrior, woundsLost } from './state.ts';
import type { Play } from './tables.ts';

/** `source` is an enemy's row, or `trap`. */
export function wound(warrior: Warrior, damage: number, source: string, { emit }: Play): void {
  const lost = Math.min(damage, warrior.wounds);
  warrior.wounds -= lost;
  emit.damage(lost, undefined, source);
  if (lost > 0) emit.taken(lost, warrior.seat);
  if (warrior.wounds === 0) emit.overkill(damage - lost, undefined, source);
}

export function heal(healer: Warrior, patient: Warrior, play: Play): void {
  const amount = rollDice(play.tables.party[healer.seat].heal, 3, play.dice.stream('heal', healer.seat));
  restore(patient, amount, play);
}

export function useMedkit(state: State, warrior: Warrior, play: Play): void {
  state.medkits--;
  restore(warrior, play.dice.stream('medkit').roll(6), play);
}

export function die(warrior: Warrior, { emit }: Play): void {
  warrior.square = NONE;
  emit.deaths(1, warrior.seat);
}

function restore(warrior: Warrior, amount: number, { emit }: Play): void {
  const regained = Math.min(amount, woundsLost(warrior));
  warrior.wounds += regained;
  emit.healed(regained, warrior.seat);
}
