import {
  crossesBox,
  distanceToBox,
  distanceToSegment,
  isInside,
  isWithin,
  type Point,
  TOLERANCE,
} from '../../boards/index.ts';
import { BUILDINGS, FIGURE_RADIUS, FORESTS, SLUDGE } from './field.ts';
import type { Figure, State } from './state.ts';
import type { Rules } from './tables.ts';

/** Whether a point is in forest or rubble. */
export function isInCover({ sections }: State, point: Point): boolean {
  for (const forest of FORESTS) if (isInside(point, forest)) return true;
  for (let building = 0; building < BUILDINGS.length; building++) {
    if (sections[building] === 0 && isInside(point, BUILDINGS[building])) return true;
  }
  return false;
}

export function crossesSludge(from: Point, to: Point): boolean {
  for (const pool of SLUDGE) if (crossesBox(from, to, pool)) return true;
  return false;
}

export function crossesBuilding({ sections }: State, from: Point, to: Point): boolean {
  for (let building = 0; building < BUILDINGS.length; building++) {
    if (sections[building] > 0 && crossesBox(from, to, BUILDINGS[building])) return true;
  }
  return false;
}

/** Whether `viewer`, were it at `from`, would see `target`. Sight is the same both ways. */
export function inSight(state: State, viewer: Figure, from: Point, target: Figure, { params }: Rules): boolean {
  if (crossesBuilding(state, from, target.at)) return false;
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
  for (const pool of SLUDGE) if (distanceToBox(point, pool) <= TOLERANCE) return false;
  return BUILDINGS.every((box, building) => sections[building] === 0 || distanceToBox(point, box) > TOLERANCE);
}
