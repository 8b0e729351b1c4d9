import { type Box, BoxIndex, boxAround, type Point } from '../../boards/index.ts';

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

/** The first two face each other. */
export const STARTS: readonly Point[] = quarterTurns(0, -22);
/** Where a destroyed interloper may return. */
export const ENTRY_POINTS: readonly Point[] = [...STARTS, ...quarterTurns(11, -22), ...quarterTurns(-11, -22)];

/** The inches round a figure that no other may enter. */
export const FIGURE_RADIUS = 1;
