import type { Dice } from '../../engine/index.ts';
import { destroyFloor, hurt } from './damage.ts';
import { sightRange } from './geometry.ts';
import { activeUnit, cardOf, type State, type Unit, unitAt } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { ZONE } from './zone.ts';

/** A miss lands somewhere in the 3 × 3 block round its target. */
export const SCATTER_CELLS = 9;

export function mayFire(unit: Unit, hasSliced: boolean, rules: Rules): boolean {
  return cardOf(unit, rules).maxDamage > 0 && (!hasSliced || rules.params.fireAfterSlice);
}

/** The range of a shot from `cell`, or 0 if the target is too far, out of sight or in the same cell. */
export function shotRange(cell: number, target: Unit, { params, tables }: Rules): number {
  const range = sightRange(tables.geometry, target.cell, cell);
  return range <= params.range ? range : 0;
}

export function fire(state: State, target: Unit, play: Play): void {
  const { params, dice, emit } = play;
  const shooter = activeUnit(state);
  const card = cardOf(shooter, play);
  const range = shotRange(shooter.cell, target, play);
  const face = rollShot(dice.stream('cannon', card.stream), params.dieFaces, range, shooter.lock === target.id);
  const missed = face <= params.missOn;

  emit.shotRange(range, shooter.side, card.name);
  hurt(state, target, missed ? 0 : Math.min(face, card.maxDamage), 'cannon', play);
  if (missed && params.collateral > 0) scatter(state, target.cell, dice.stream('scatter', card.stream), play);
  if (params.lock) shooter.lock = target.id;
}

/** The lowest of one die per point of range. A lock adds a die and reads the second lowest. */
function rollShot(dice: Dice, faces: number, range: number, locked: boolean): number {
  let lowest = faces;
  let second = faces;
  for (let count = locked ? range + 1 : range; count > 0; count--) {
    const face = dice.roll(faces);
    second = Math.min(second, Math.max(lowest, face));
    lowest = Math.min(lowest, face);
  }
  return locked ? second : lowest;
}

function scatter(state: State, centre: number, dice: Dice, play: Play): void {
  const spot = dice.roll(SCATTER_CELLS) - 1;
  const x = ZONE.x(centre) + (spot % 3) - 1;
  const y = ZONE.y(centre) + Math.floor(spot / 3) - 1;
  if (!ZONE.contains(x, y)) return;

  const cell = ZONE.cell(x, y);
  const onGround = unitAt(state, cell, 'ground');
  const victim = onGround ?? (play.params.collateralAir ? unitAt(state, cell, 'air') : undefined);
  if (victim) hurt(state, victim, play.params.collateral, 'collateral', play);
  if (!onGround) destroyFloor(state, cell, play);
}
