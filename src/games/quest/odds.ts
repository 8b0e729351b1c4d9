// What an attack needs and does, and from that the exact odds of every pairing, which the scripts and `evaluate` read.
import type { EnemyProfile, WarriorProfile } from './params.ts';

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

/** One warrior against one type of enemy. */
export interface Duel {
  /** The mean damage of a turn of its blows at him. */
  readonly meleeHarm: number;
  /** The mean damage of its shot at him. */
  readonly gunHarm: number;
  /** By the wounds that it has left: the mean number of his blows that kill it, or `Infinity`. */
  readonly blowsToKill: readonly number[];
  readonly shotsToKill: readonly number[];
}

export interface Odds {
  /** By seat, then by type. */
  readonly duels: readonly (readonly Duel[])[];
  /** By type: the mean damage of its turn with its usual weapon, over the party. */
  readonly threats: readonly number[];
  /** By type, then by wounds left: the turns that the whole party needs to kill it. */
  readonly turnsToKill: readonly (readonly number[])[];
}

/** Even a harmless enemy bars the way, so it is worth killing. */
const LEAST_THREAT = 0.3;
/** Stands in for the turns needed to kill an enemy that cannot be hurt. */
const MOST_TURNS = 50;

export function oddsOf(party: readonly WarriorProfile[], enemies: readonly EnemyProfile[]): Odds {
  const duels = party.map((warrior) => enemies.map((enemy) => duelOf(warrior, enemy)));
  const threats = enemies.map(({ range }, type) => {
    const harms = duels.map((row) => (range > 0 ? row[type].gunHarm : row[type].meleeHarm));
    return LEAST_THREAT + sum(harms) / party.length;
  });
  const turnsToKill = enemies.map((enemy, type) =>
    Array.from({ length: enemy.wounds + 1 }, (_, wounds) => {
      const rates = party.map(({ attacks, shots }, seat) => {
        const { blowsToKill, shotsToKill } = duels[seat][type];
        return Math.max(attacks / blowsToKill[wounds], shots / shotsToKill[wounds]);
      });
      return Math.min(1 / sum(rates), MOST_TURNS);
    }),
  );
  return { duels, threats, turnsToKill };
}

function duelOf(warrior: WarriorProfile, enemy: EnemyProfile): Duel {
  const noGun = [1];
  const shot = warrior.range > 0 ? damageChances(attackOf(warrior, 'gun', enemy)) : noGun;
  return {
    meleeHarm: enemy.attacks * mean(damageChances(attackOf(enemy, 'melee', warrior))),
    gunHarm: enemy.range > 0 ? mean(damageChances(attackOf(enemy, 'gun', warrior))) : 0,
    blowsToKill: attemptsToKill(damageChances(attackOf(warrior, 'melee', enemy)), enemy.wounds),
    shotsToKill: attemptsToKill(shot, enemy.wounds),
  };
}

/** By damage: its chance. */
function damageChances({ hitOn, dice, bonus }: Attack): number[] {
  let totals = [1];
  for (let die = 0; die < dice; die++) {
    const before = totals;
    totals = Array.from(
      { length: before.length + 6 },
      (_, total) => sum(before.slice(Math.max(0, total - 6), total)) / 6,
    );
  }
  const hit = (7 - hitOn) / 6;
  const chances = new Array<number>(Math.max(1, totals.length + bonus)).fill(0);
  chances[0] = 1 - hit;
  totals.forEach((chance, total) => {
    chances[Math.max(0, total + bonus)] += hit * chance;
  });
  return chances;
}

function attemptsToKill(chances: readonly number[], mostWounds: number): number[] {
  const hurts = sum(chances.slice(1));
  const attempts = [0];
  for (let wounds = 1; wounds <= mostWounds; wounds++) {
    let later = 0;
    for (let damage = 1; damage < Math.min(wounds, chances.length); damage++) {
      later += chances[damage] * attempts[wounds - damage];
    }
    attempts.push(hurts > 0 ? (1 + later) / hurts : Infinity);
  }
  return attempts;
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
const mean = (chances: readonly number[]) => sum(chances.map((chance, damage) => chance * damage));
