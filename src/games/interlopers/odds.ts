import { distance, type Point } from '../../boards/index.ts';
import { fireNeeds } from './interloper-combat.ts';
import type { Params } from './params.ts';
import { damageAt } from './range-bands.ts';
import type { Combatant, State } from './state.ts';
import type { Rules, Stats } from './tables.ts';
import { inSight, isInCover } from './terrain.ts';
import { chanceOf, rollNeeded } from './to-hit.ts';

/** The mean damage in a turn from one combatant to another in the open. */
export interface Output {
  readonly strikes: number;
  readonly blasts: number;
  /** What contact adds: strikes, less the penalty to blasts. */
  readonly contact: number;
}

export function outputOf(attacker: Stats, target: Stats, params: Params): Output {
  const chanceAt = (penalty: number) =>
    chanceOf(rollNeeded(target.toughness, attacker.dexterity - penalty, params), params);
  const volley = meanBlasts(attacker, params) * attacker.blast;
  const strikes = attacker.attacks * attacker.melee * chanceAt(0);
  const blasts = volley * chanceAt(0);
  return { strikes, blasts, contact: strikes + volley * chanceAt(params.engaged) - blasts };
}

function meanBlasts({ power }: Stats, { powerDie, blastCost }: Params): number {
  let total = 0;
  for (let face = 1; face <= powerDie; face++) total += Math.floor((power + face) / blastCost);
  return total / powerDie;
}

/** The mean wounds that `target` would lose to interlopers by ending its turn at a point. */
export function meanFire(state: State, target: Combatant, at: Point, rules: Rules): number {
  let total = 0;
  for (const interloper of state.interlopers) {
    if (!interloper.fielded) continue;
    const damage = damageAt(distance(at, interloper.at), rules);
    if (damage > 0 && inSight(state, target, at, interloper, rules)) total += damage;
  }
  return total === 0 ? 0 : total * fireChance(state, target, at, rules);
}

export function fireChance(state: State, target: Combatant, at: Point, rules: Rules): number {
  return chanceOf(fireNeeds(target, isInCover(state, at), rules), rules.params);
}
