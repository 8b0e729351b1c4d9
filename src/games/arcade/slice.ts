import { hurt } from './damage.ts';
import type { State, Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';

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
