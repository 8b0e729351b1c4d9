import type { Dice } from '../../engine/index.ts';
import type { Rules } from './tables.ts';

/** One die: a hit (the "+" or "target" of the scenario) or a blank. */
export function rollsHit(dice: Dice, { params }: Rules): boolean {
  return dice.chance(params.hitChance);
}

export function countHits(count: number, dice: Dice, rules: Rules): number {
  let hits = 0;
  for (let die = 0; die < count; die++) if (rollsHit(dice, rules)) hits++;
  return hits;
}
