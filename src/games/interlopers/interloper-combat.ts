import { distance, type Point, TOLERANCE } from '../../boards/index.ts';
import { hurt } from './damage.ts';
import { activeCombatant, type Combatant, type State, statsOf } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { inSight, isInCover } from './terrain.ts';
import { rollNeeded } from './to-hit.ts';

const BANDS = 3;

/** The damage of an interloper's hit at a range in inches, or 0 beyond the last band. */
export function damageAt(range: number, { params }: Rules): number {
  const { rounding, band, damage } = params.interlopers;
  const inches = rounding === 'up' ? Math.ceil(range - TOLERANCE) : Math.floor(range + TOLERANCE);
  for (let nearer = 0; nearer < BANDS; nearer++) if (inches <= (nearer + 1) * band) return Math.max(damage - nearer, 0);
  return 0;
}

/** The roll that interlopers would need to hit `target` at a point. */
export function fireNeeds(state: State, target: Combatant, at: Point, rules: Rules): number {
  const { cover, interlopers } = rules.params;
  const bonus = interlopers.bonus - (isInCover(state, at) ? cover : 0);
  return rollNeeded(statsOf(target, rules).toughness, bonus, rules.params);
}

export function interlopersFire(state: State, play: Play): void {
  const target = activeCombatant(state);
  const needed = fireNeeds(state, target, target.at, play);
  const dice = play.dice.stream('interlopers', target.id);
  for (const interloper of state.interlopers) {
    if (!interloper.fielded || !target.fielded) continue;
    const damage = damageAt(distance(interloper.at, target.at), play);
    if (damage === 0 || !inSight(state, interloper, interloper.at, target, play)) continue;
    hurt(state, target, dice.roll(play.params.die) >= needed ? damage : 0, 'interloper', play);
  }
}

/** The base game's stand-in for interlopers. */
export function militaryStrike(state: State, play: Play): void {
  const { militaryDie, militaryDamage } = play.params;
  const target = activeCombatant(state);
  const roll = play.dice.stream('military', target.id).roll(militaryDie);
  hurt(state, target, roll === militaryDie ? militaryDamage : 0, 'military', play);
}
