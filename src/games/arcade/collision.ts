import { hurt } from './damage.ts';
import { stepCost } from './geometry.ts';
import { activeUnit, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { ZONE } from './zone.ts';

/** Whether `unit`, were it at `cell` with `points` to spend, could pay for a step into this enemy. */
export function canCollide(unit: Unit, cell: number, points: number, enemy: Unit, { params, tables }: Rules): boolean {
  if (params.collision === 0 || enemy.air !== unit.air || ZONE.kingDistance(cell, enemy.cell) !== 1) return false;
  return stepCost(cell, enemy.cell, tables.geometry.tiles, params) <= points;
}

export function collide(state: State, target: Unit, play: Play): void {
  state.movePoints = 0;
  hurt(state, target, play.params.collision, 'collision', play);
  hurt(state, activeUnit(state), play.params.collision, 'collision', play);
}
