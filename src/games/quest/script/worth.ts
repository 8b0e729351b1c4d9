// What the active warrior's deeds are worth, as threat removed: the wounds a turn that the party is spared.
import { hasShot, type Weapon } from '../attacks.ts';
import { distance } from '../dungeon.ts';
import { activeWarrior, type Enemy, isBeside, isOnBoard, type State, type Warrior, woundsLost } from '../state.ts';
import type { Rules } from '../tables.ts';

const MEAN_D3 = 2;
/** The wounds at which losing one more hurts twice as much as it does a warrior who has plenty. */
const FEW_WOUNDS = 6;
/** What the chance of a death-blow adds to a blow, when a second enemy is at hand. */
const DEATHBLOW_BONUS = 1.25;

/** Threat over the attempts needed to end it: killing in this order costs the fewest wounds. */
export function attemptWorth(state: State, weapon: Weapon, enemy: Enemy, { tables: { odds } }: Rules): number {
  const duel = odds.duels[state.active][enemy.type];
  return odds.threats[enemy.type] / (weapon === 'gun' ? duel.shotsToKill : duel.blowsToKill)[enemy.wounds];
}

/** A whole turn of blows or of shots from `square`, whichever is better. */
export function attackWorth(state: State, square: number, mayShoot: boolean, rules: Rules): number {
  const { attacks, shots, range } = rules.tables.party[state.active];
  let blow = 0;
  let shot = 0;
  let neighbours = 0;
  for (const enemy of state.enemies) {
    if (!isOnBoard(enemy)) continue;
    if (isBeside(state, square, enemy)) {
      neighbours++;
      blow = Math.max(blow, attemptWorth(state, 'melee', enemy, rules));
    }
    const worth = mayShoot ? attemptWorth(state, 'gun', enemy, rules) : 0;
    if (worth > shot && hasShot(state.dungeon, square, enemy.square, range, rules.params.gloom)) shot = worth;
  }
  if (neighbours > 1 && rules.params.deathblow !== 'off') blow *= DEATHBLOW_BONUS;
  return Math.max(attacks * blow, shots * shot);
}

/** How much one wound matters to this warrior. */
export const frailtyOf = (warrior: Warrior): number => 1 + FEW_WOUNDS / Math.max(warrior.wounds, 1);

/** The wounds that healing should restore, the weakest counting most. */
export function healWorth(state: State, patient: Warrior, { tables }: Rules): number {
  return Math.min(MEAN_D3 * tables.party[state.active].heal, woundsLost(patient)) * frailtyOf(patient);
}

export function bestHealWorth(state: State, square: number, rules: Rules): number {
  if (rules.tables.party[state.active].heal === 0) return 0;
  let best = 0;
  for (const patient of state.warriors) {
    if (patient === activeWarrior(state) || isBeside(state, square, patient)) {
      best = Math.max(best, healWorth(state, patient, rules));
    }
  }
  return best;
}

/** Steps to the nearest enemy on the board. */
export function gapToEnemy({ dungeon, enemies }: State, square: number): number {
  let gap = Infinity;
  for (const enemy of enemies) if (isOnBoard(enemy)) gap = Math.min(gap, distance(dungeon, square, enemy.square));
  return gap;
}
