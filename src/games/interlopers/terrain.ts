import { distanceToSegment, isWithin, type Point, TOLERANCE } from '../../boards/index.ts';
import { BUILDINGS, FIGURE_RADIUS, FORESTS, SLUDGE } from './field.ts';
import type { Figure, State } from './state.ts';
import type { Rules } from './tables.ts';

/** Whether a point is in forest or rubble. */
export function isInCover({ sections }: State, point: Point): boolean {
  if (FORESTS.indexAt(point) >= 0) return true;
  const building = BUILDINGS.indexAt(point);
  return building >= 0 && sections[building] === 0;
}

/** Whether `viewer`, were it at `from`, would see `target`. Sight is the same both ways. */
export function inSight(state: State, viewer: Figure, from: Point, target: Figure, { params }: Rules): boolean {
  if (BUILDINGS.isCrossed(from, target.at, state.sections)) return false;
  return !(params.interlopers.blockSight && isScreened(state, viewer, from, target));
}

function isScreened(state: State, viewer: Figure, from: Point, target: Figure): boolean {
  for (const other of state.interlopers) {
    if (!other.fielded || other === viewer || other === target) continue;
    if (distanceToSegment(other.at, from, target.at) <= FIGURE_RADIUS + TOLERANCE) return true;
  }
  return false;
}

/** Whether an interloper may be set down at a point: clear of buildings, sludge and these figures. */
export function isFree({ sections }: State, point: Point, figures: readonly Figure[]): boolean {
  for (const figure of figures) if (isWithin(point, figure.at, FIGURE_RADIUS)) return false;
  return !SLUDGE.isNear(point, 0) && !BUILDINGS.isNear(point, 0, sections);
}
