import type { Dice } from '../../engine/index.ts';
import { type Dungeon, distance, inSight, sectionsApart } from './dungeon.ts';
import { NONE, type State, type Warrior, woundsLost } from './state.ts';
import type { EnemyProfile, Play, WarriorProfile } from './tables.ts';

type Profile = WarriorProfile | EnemyProfile;

export type Weapon = 'melee' | 'gun';

/** One model's blow or shot at another. */
export interface Attack {
  /** The lowest D6 that hits. */
  readonly hitOn: number;
  readonly dice: number;
  /** Strength, less toughness and armour. */
  readonly bonus: number;
}

export function attackOf(attacker: Profile, weapon: Weapon, defender: Profile): Attack {
  const dice = 'dice' in attacker ? attacker.dice : 1;
  const protection = defender.t + defender.armour;
  if (weapon === 'gun') return { hitOn: attacker.bs, dice, bonus: attacker.gun - protection };
  return { hitOn: meleeHitOn(attacker.ws, defender.ws), dice, bonus: attacker.s - protection };
}

function meleeHitOn(attacker: number, defender: number): number {
  if (defender > 3 * attacker) return 6;
  if (defender > 2 * attacker) return 5;
  if (defender >= attacker) return 4;
  return attacker > 2 * defender ? 2 : 3;
}

/** The damage done, which is 0 for a miss. */
export function rollAttack(attack: Attack, dice: Dice): number {
  if (dice.roll(6) < attack.hitOn) return 0;
  return Math.max(0, rollDice(attack.dice, 6, dice) + attack.bonus);
}

export function rollDice(count: number, faces: number, dice: Dice): number {
  let total = 0;
  for (let die = 0; die < count; die++) total += dice.roll(faces);
  return total;
}

export function hasShot(dungeon: Dungeon, from: number, to: number, range: number, gloom: number): boolean {
  return distance(dungeon, from, to) <= range && hasLineOfFire(dungeon, from, to, gloom);
}

/** As `hasShot`, at any range. */
export function hasLineOfFire(dungeon: Dungeon, from: number, to: number, gloom: number): boolean {
  const apart = sectionsApart(dungeon, from, to);
  return apart === 0 || (apart <= gloom && inSight(dungeon, from, to));
}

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
