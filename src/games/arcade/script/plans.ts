// Each function gives the score of the best way to finish the activation from some point in it.

import { movesFrom } from '../activation.ts';
import { canCollide, canSlice, slicesLeft } from '../attacks.ts';
import { costOf, destinationOf, kindOf, targetOf } from '../state.ts';
import type { Foe, Outlook } from './outlook.ts';
import { advanceWorth, collisionWorth, damageWorth, repairWorth, shotWorth, standingWorth } from './worth.ts';

export function scoreAction(outlook: Outlook, action: number): number {
  const { cell } = outlook.unit;
  const points = outlook.state.movePoints;
  if (kindOf(action) !== 'move') return advanceWorth(outlook, cell) + scoreInPlace(outlook, action, cell, points);
  const destination = destinationOf(action);
  return advanceWorth(outlook, destination) + afterMove(outlook, destination, points - costOf(action));
}

function scoreInPlace(outlook: Outlook, action: number, cell: number, points: number): number {
  switch (kindOf(action)) {
    case 'slice':
      return bySlicing(outlook, cell, points, foeIn(outlook, action));
    case 'collide':
      return byColliding(outlook, cell, foeIn(outlook, action), outlook.willFire);
    case 'fire':
      return standingWorth(outlook, cell) + shotWorth(outlook, cell, foeIn(outlook, action));
    case 'repair':
      return standingWorth(outlook, cell) + repairWorth(outlook, cell);
    default:
      return standingWorth(outlook, cell);
  }
}

function foeIn({ foes }: Outlook, attack: number): Foe {
  return foes.find((foe) => foe.unit.id === targetOf(attack)) as Foe;
}

function afterMove(outlook: Outlook, cell: number, points: number): number {
  const best = withoutSlicing(outlook, cell, points, outlook.willFire);
  if (!outlook.willSlice) return best;
  for (const foe of outlook.foes) {
    if (canSlice(outlook.unit, cell, foe.unit)) return Math.max(best, bySlicing(outlook, cell, points, foe));
  }
  return best;
}

/** Slices as often as pays, then stays or flies on. */
function bySlicing(outlook: Outlook, cell: number, points: number, foe: Foe): number {
  const { state, rules } = outlook;
  const { sliceCost, sliceDamage, fireAfterSlice } = rules.params;
  const armed = outlook.willFire && fireAfterSlice;
  const before = foe.endurance;
  let best = -Infinity;
  for (let slices = 1; slices <= slicesLeft(state, points, rules) && foe.endurance > 0; slices++) {
    const left = points - slices * sliceCost;
    foe.endurance = Math.max(0, before - slices * sliceDamage);
    let rest = withoutSlicing(outlook, cell, left, armed);
    for (const move of movesFrom(state, cell, left, rules)) {
      rest = Math.max(rest, withoutSlicing(outlook, destinationOf(move), left - costOf(move), armed));
    }
    best = Math.max(best, damageWorth(outlook, before, slices * sliceDamage) + rest);
  }
  foe.endurance = before;
  return best;
}

function withoutSlicing(outlook: Outlook, cell: number, points: number, armed: boolean): number {
  let best = byClosing(outlook, cell, armed);
  if (!outlook.willCollide || points < outlook.cheapestStep) return best;
  for (const foe of outlook.foes) {
    if (foe.endurance > 0 && canCollide(outlook.unit, cell, points, foe.unit, outlook.rules)) {
      best = Math.max(best, byColliding(outlook, cell, foe, armed));
    }
  }
  return best;
}

function byColliding(outlook: Outlook, cell: number, foe: Foe, armed: boolean): number {
  const { collision } = outlook.rules.params;
  const worth = collisionWorth(outlook, foe);
  if (outlook.unit.endurance <= collision) return worth + standingWorth(outlook, cell);
  const before = foe.endurance;
  foe.endurance = Math.max(0, before - collision);
  const rest = byClosing(outlook, cell, armed);
  foe.endurance = before;
  return worth + rest;
}

/** Stops here, with the best shot, a repair or nothing. */
function byClosing(outlook: Outlook, cell: number, armed: boolean): number {
  let best = outlook.willRepair ? repairWorth(outlook, cell) : 0;
  if (armed) for (const foe of outlook.foes) best = Math.max(best, shotWorth(outlook, cell, foe));
  return best + standingWorth(outlook, cell);
}
