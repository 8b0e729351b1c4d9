// What each part of a plan is worth to a scripted player, in points of damage dealt.
import { SCATTER_CELLS, shotRange } from '../firing.ts';
import { sightRange } from '../geometry.ts';
import { meanDamage } from '../odds.ts';
import { repairAt } from '../repair.ts';
import { turnsBefore } from '../turns.ts';
import { ZONE } from '../zone.ts';
import type { Foe, Outlook } from './outlook.ts';

/** The share of an enemy's shot that is still feared behind a wall, since it can move before it fires. */
const BEHIND_COVER = 0.6;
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
  return meanDamage(odds, Math.min(card.maxDamage, foe.endurance)) + kill + (1 - odds.atLeast[1]) * splash;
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
    -style.advance * foes.reduce((least, foe) => Math.min(least, ZONE.kingDistance(cell, foe.unit.cell)), Infinity)
  );
}

/** What it is worth to stop at `cell`, whatever is done there. */
export function standingWorth(outlook: Outlook, cell: number): number {
  let worth = 0;
  for (const foe of outlook.foes) {
    if (foe.endurance === 0) continue;
    // An enemy that acts later is less of a worry: much may change first.
    worth -= (outlook.style.caution * threatOf(outlook, cell, foe)) / (1 + foe.wait);
    if (foe.unit.cell === cell) worth += perchWorth(outlook, foe);
  }
  return worth;
}

/** The damage that an enemy might do by closing in on `cell` in its next activation. */
function threatOf({ rules, unit }: Outlook, cell: number, foe: Foe): number {
  const { params, tables } = rules;
  const distance = ZONE.kingDistance(cell, foe.unit.cell);
  const range = Math.max(1, distance - foe.stride);
  if (range > params.range) return 0;
  const cover = distance > 0 && sightRange(tables.geometry, foe.unit.cell, cell) === 0 ? BEHIND_COVER : 1;
  const shot = cover * meanDamage(foe.oddsFrom[range], Math.min(foe.card.maxDamage, unit.endurance));
  const spare = foe.card.move - distance * params.straightCost - params.sliceCost;
  if (!foe.card.air || unit.air || params.slices === 0 || spare < 0) return shot;
  const firesToo = params.fireAfterSlice && spare >= params.straightCost;
  return Math.min(firesToo ? shot + params.sliceDamage : Math.max(shot, params.sliceDamage), unit.endurance);
}

/** Starting an activation above an enemy saves the points that pay for a second slice. */
function perchWorth({ state, rules, unit, card, willSlice }: Outlook, foe: Foe): number {
  const { params } = rules;
  const canSliceTwice = willSlice && params.slices > 1 && card.move >= 2 * params.sliceCost;
  if (!canSliceTwice || foe.wait <= turnsBefore(state, unit, rules)) return 0;
  return SURVIVES_PERCH * Math.min(params.sliceDamage, Math.max(0, foe.endurance - params.sliceDamage));
}
