// What each part of a plan is worth to a scripted player, in points of damage dealt.
import { repairAt, SCATTER_CELLS, shotRange } from '../attacks.ts';
import { gridOf } from '../state.ts';
import { meanDamage } from '../tables.ts';
import { turnsBefore } from '../turns.ts';
import type { Foe, Outlook } from './outlook.ts';
import { threatOf } from './reach.ts';

/** The share of a second slice that is counted on by waiting above an enemy that cannot drive off first. */
const SURVIVES_PERCH = 0.5;

export function damageWorth({ style }: Outlook, endurance: number, damage: number): number {
  return damage < endurance ? damage : endurance + style.kill;
}

export function shotWorth({ rules, style, unit, card }: Outlook, cell: number, foe: Foe): number {
  const range = shotRange(cell, foe.unit, rules);
  if (range === 0 || foe.endurance === 0) return 0;
  const odds = foe.oddsAt[range];
  const canKill = foe.endurance <= Math.min(card.maxDamage, rules.params.dieFaces);
  const kill = canKill ? style.kill * odds.atLeast[foe.endurance] : 0;
  const exposed = range === 1 && (!unit.air || rules.params.collateralAir);
  const splash = foe.splash - (exposed ? (style.health * rules.params.collateral) / SCATTER_CELLS : 0);
  const lock = rules.params.lock ? style.lock * Math.min(foe.endurance, rules.params.dieFaces) : 0;
  return meanDamage(odds, Math.min(card.maxDamage, foe.endurance)) + kill + lock + (1 - odds.atLeast[1]) * splash;
}

export function collisionWorth(outlook: Outlook, foe: Foe): number {
  const { collision } = outlook.rules.params;
  const suffered = outlook.style.health * damageWorth(outlook, outlook.unit.endurance, collision);
  return damageWorth(outlook, foe.endurance, collision) - suffered;
}

export function repairWorth({ style, unit, rules }: Outlook, cell: number): number {
  return style.health * repairAt(unit, cell, rules);
}

/** A cell that no path joins to an enemy is judged as the crow flies. */
export function advanceWorth({ approach, foes, style, rules }: Outlook, cell: number): number {
  if (approach === undefined) return 0;
  const steps = approach.costTo(cell) / rules.params.straightCost;
  if (steps < Infinity) return -style.advance * steps;
  return (
    -style.advance *
    foes.reduce((least, foe) => Math.min(least, gridOf(rules).kingDistance(cell, foe.unit.cell)), Infinity)
  );
}

/** What it is worth to stop at `cell`, whatever is done there. */
export function standingWorth(outlook: Outlook, cell: number): number {
  let worth = 0;
  for (const foe of outlook.foes) {
    if (foe.endurance === 0) continue;
    const threat = threatOf(foe.unit, foe.reach, outlook.unit, cell, outlook.rules);
    worth -= foe.worry * Math.max(threat - foe.otherPrey, 0);
    if (foe.unit.cell === cell) worth += perchWorth(outlook, foe);
  }
  return worth;
}

/** Starting an activation above an enemy saves the points that pay for a second slice. */
function perchWorth({ state, rules, unit, card, willSlice }: Outlook, foe: Foe): number {
  const { params } = rules;
  const canSliceTwice = willSlice && params.slices > 1 && card.move >= 2 * params.sliceCost;
  if (!canSliceTwice || foe.wait <= turnsBefore(state, unit, rules)) return 0;
  return SURVIVES_PERCH * Math.min(params.sliceDamage, Math.max(0, foe.endurance - params.sliceDamage));
}
