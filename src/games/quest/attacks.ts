import type { Dice } from '../../engine/index.ts';
import { type Dungeon, distance, inSight, sectionsApart } from './dungeon.ts';
import type { EnemyProfile, WarriorProfile } from './tables.ts';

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
