// What the active warrior's deeds are worth, as threat removed: the wounds a turn that the party is spared.
import type { Weapon } from '../attacks.ts';
import { activeWarrior, type Enemy, isBeside, type State, type Warrior, woundsLost } from '../state.ts';
import type { Rules } from '../tables.ts';

const MEAN_D3 = 2;
/** The wounds at which losing one more hurts twice as much as it does a warrior who has plenty. */
const FEW_WOUNDS = 6;

/** Threat over the attempts needed to end it: killing in this order costs the fewest wounds. */
export function attemptWorth(state: State, weapon: Weapon, enemy: Enemy, { tables: { odds } }: Rules): number {
  const duel = odds.duels[state.active][enemy.type];
  return odds.threats[enemy.type] / (weapon === 'gun' ? duel.shotsToKill : duel.blowsToKill)[enemy.wounds];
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
    if (woundsLost(patient) === 0) continue;
    if (patient === activeWarrior(state) || isBeside(state, square, patient)) {
      best = Math.max(best, healWorth(state, patient, rules));
    }
  }
  return best;
}
