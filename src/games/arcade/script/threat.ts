import { meanDamage } from '../odds.ts';
import { cardOf, type Unit } from '../state.ts';
import type { Rules } from '../tables.ts';
import type { Reach } from './reach.ts';

/** The mean damage that an enemy could do in its next activation to `target`, were that at `cell`. */
export function threatOf(enemy: Unit, reach: Reach, target: Unit, cell: number, rules: Rules): number {
  const { params, tables } = rules;
  const card = cardOf(enemy, rules);
  const range = reach.ranges[cell];
  const odds = enemy.lock === target.id ? tables.odds.locked : tables.odds.unlocked;
  const shot = range > params.range ? 0 : meanDamage(odds[range], Math.min(card.maxDamage, target.endurance));
  const points = card.move - reach.costs[cell];
  if (points < params.sliceCost || !enemy.air || target.air) return shot;

  const slices = Math.min(params.slices, Math.floor(points / params.sliceCost));
  const sliced = slices * params.sliceDamage;
  const firesToo = params.fireAfterSlice && points - slices * params.sliceCost >= params.straightCost;
  return Math.min(firesToo ? shot + sliced : Math.max(shot, sliced), target.endurance);
}
