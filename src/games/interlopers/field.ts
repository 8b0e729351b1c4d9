import {
  type Box,
  BoxIndex,
  boxAround,
  distanceToSegment,
  isWithin,
  type Point,
  TOLERANCE,
} from '../../boards/index.ts';
import type { Figure, State } from './state.ts';
import type { Rules } from './tables.ts';

export const FIELD_SIZE = 48;
export const CENTRE: Point = { x: 0, y: 0 };
export const FIELD: Box = boxAround(CENTRE, FIELD_SIZE);

const TERRAIN_SIZE = 4;

/** A point, and where each quarter turn about the centre takes it. */
export function quarterTurns(x: number, y: number): Point[] {
  // Subtracting from 0 never gives −0, which would not survive being saved as JSON.
  return [
    { x, y },
    { x: 0 - x, y: 0 - y },
    { x: y, y: 0 - x },
    { x: 0 - y, y: x },
  ];
}

const terrainAt = (x: number, y: number) => quarterTurns(x, y).map((centre) => boxAround(centre, TERRAIN_SIZE));

export const BUILDINGS = new BoxIndex([...terrainAt(6, 6), ...terrainAt(12, 12)]);
export const FORESTS = new BoxIndex(terrainAt(0, 12));
export const SLUDGE = new BoxIndex([...terrainAt(6, 12), ...terrainAt(12, 6)]);

/** Where a destroyed interloper may return. */
export const ENTRY_POINTS: readonly Point[] = [0, 11, -11].flatMap((along) => quarterTurns(along, -22));

/** The inches round a figure that no other may enter. */
export const FIGURE_RADIUS = 1;

/** A length as a replay gives it. */
export const inches = (length: number): string => `${Math.round(length * 10) / 10}"`;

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
