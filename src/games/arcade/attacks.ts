import type { Dice, Focus } from '../../engine/index.ts';
import { sightRange, stepCost } from './geometry.ts';
import { SIDES } from './params.ts';
import { activeUnit, cardOf, gridOf, isAlive, type State, type Unit, unitAt } from './state.ts';
import type { Attack, Play, Rules } from './tables.ts';

/** What a replay says of each attack, between the names of the attacker and the victim. */
const BLOWS: Record<Attack, string> = {
  cannon: "'s shot hits",
  slice: "'s slice cuts",
  collision: "'s collision hurts",
  collateral: "'s miss does collateral damage, hitting",
};

export const fullName = (unit: Unit, rules: Rules): string => `${SIDES[unit.side]}'s ${cardOf(unit, rules).label}`;

function focusOn(state: State, target?: Unit): Focus {
  return { side: activeUnit(state).side, piece: state.active, target: target?.id };
}

function blowText(state: State, victim: Unit, amount: number, attack: Attack, rules: Rules): string {
  const left = victim.endurance - amount;
  const result = left > 0 ? `leaving it ${left} endurance` : 'and destroys it';
  return `${cardOf(activeUnit(state), rules).label}${BLOWS[attack]} ${fullName(victim, rules)} for ${amount} damage, ${result}`;
}

/** The active unit deals damage: to an enemy, an ally or itself. */
function hurt(state: State, victim: Unit, amount: number, attack: Attack, play: Play): void {
  const { emit } = play;
  const { side, subjects } = cardOf(activeUnit(state), play);
  play.narrate?.(blowText(state, victim, amount, attack, play), focusOn(state, victim));
  const removed = Math.min(amount, victim.endurance);
  victim.endurance -= removed;

  if (victim.side === side) emit.selfDamage(removed, side, attack);
  else {
    emit.damage(removed, side, subjects[attack]);
    if (!isAlive(victim)) emit.overkill(amount - removed, side, subjects[attack]);
  }
  if (isAlive(victim)) return;
  emit.losses(1, victim.side, cardOf(victim, play).name);
  if (!victim.air) destroyFloor(state, victim.cell, play, victim);
}

function canDestroyFloor(state: State, cell: number, { tables }: Rules): boolean {
  return tables.geometry.tiles[cell] === 'floor' && !state.ruined[cell] && state.floorCardsLeft > 0;
}

function destroyFloor(state: State, cell: number, play: Play, wreck?: Unit): void {
  if (!canDestroyFloor(state, cell, play)) return;
  if (wreck) play.narrate?.(`The floor under ${fullName(wreck, play)} is destroyed with it`);
  else play.narrate?.(`${cardOf(activeUnit(state), play).label}'s miss destroys a cell of floor`, focusOn(state));
  state.ruined[cell] = 1;
  state.floorCardsLeft--;
  play.emit.floorDestroyed(1);
}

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

  emit.shotRange(range, shooter.side, card.name);
  if (face > params.missOn) hurt(state, target, Math.min(face, card.maxDamage), 'cannon', play);
  else {
    play.narrate?.(`${card.label} misses ${fullName(target, play)}`, focusOn(state, target));
    emit.damage(0, shooter.side, card.subjects.cannon);
    if (params.collateral > 0) scatter(state, target.cell, dice.stream('collateral damage', card.stream), play);
  }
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
  const grid = gridOf(play);
  const spot = dice.roll(SCATTER_CELLS) - 1;
  const x = grid.x(centre) + (spot % 3) - 1;
  const y = grid.y(centre) + Math.floor(spot / 3) - 1;
  if (!grid.contains(x, y)) return;

  const cell = grid.cell(x, y);
  const onGround = unitAt(state, cell, 'ground');
  const victim = onGround ?? (play.params.collateralAir ? unitAt(state, cell, 'air') : undefined);
  if (victim) hurt(state, victim, play.params.collateral, 'collateral', play);
  if (!onGround) destroyFloor(state, cell, play);
}

/** Whether `unit`, were it at `cell`, would be above this enemy. */
export function canSlice(unit: Unit, cell: number, enemy: Unit): boolean {
  return unit.air && !enemy.air && enemy.cell === cell;
}

/** How many more slices this activation allows, and `points` would pay for. */
export function slicesLeft(state: State, points: number, { params }: Rules): number {
  return Math.min(params.slices - state.slicesMade, Math.floor(points / params.sliceCost));
}

export function slice(state: State, target: Unit, play: Play): void {
  state.movePoints -= play.params.sliceCost;
  state.slicesMade++;
  hurt(state, target, play.params.sliceDamage, 'slice', play);
}

/** Whether `unit`, were it at `cell` with `points` to spend, could pay for a step into this enemy. */
export function canCollide(unit: Unit, cell: number, points: number, enemy: Unit, { params, tables }: Rules): boolean {
  if (params.collision === 0 || enemy.air !== unit.air || tables.geometry.grid.kingDistance(cell, enemy.cell) !== 1)
    return false;
  return stepCost(cell, enemy.cell, tables.geometry, params) <= points;
}

export function collide(state: State, target: Unit, play: Play): void {
  state.movePoints = 0;
  hurt(state, target, play.params.collision, 'collision', play);
  hurt(state, activeUnit(state), play.params.collision, 'collision', play);
}

/** The endurance that `unit` would regain at `cell`: 0 unless it is damaged, and beside or above a pool. */
export function repairAt(unit: Unit, cell: number, rules: Rules): number {
  if (!rules.tables.geometry.atPool[cell]) return 0;
  return Math.min(rules.params.repair, cardOf(unit, rules).endurance - unit.endurance);
}

export function repair(unit: Unit, play: Play): void {
  const restored = repairAt(unit, unit.cell, play);
  unit.endurance += restored;
  play.emit.repaired(restored, unit.side, cardOf(unit, play).name);
}
