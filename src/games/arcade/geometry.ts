import { type Steps, stepsOn } from '../../boards/index.ts';
import type { Params } from './params.ts';
import { type Tile, tilesOf, ZONE } from './zone.ts';

/** What the map alone decides, whatever the units. */
export interface Geometry {
  readonly tiles: readonly Tile[];
  readonly groundSteps: Steps;
  readonly airSteps: Steps;
  /** By cell: whether it is a pool, or touches one. */
  readonly atPool: readonly boolean[];
  /** By pair of cells: read it with `sightRange`. */
  readonly ranges: Uint8Array;
}

/** Studies try thousands of configurations, and nearly all of them have the same geometry. */
const built = new Map<string, Geometry>();
let ranges: Uint8Array | undefined;

export function geometryOf(params: Params): Geometry {
  const key = `${params.gaps} ${params.straightCost} ${params.diagonalCost}`;
  const geometry = built.get(key) ?? build(params);
  built.set(key, geometry);
  return geometry;
}

/** The range between two cells, or 0 if a wall is in the way. */
export function sightRange({ ranges }: Geometry, from: number, to: number): number {
  return ranges[from * ZONE.size + to];
}

/** Movement points for a step between neighbours, or `Infinity` if it would cut a wall's corner. */
export function stepCost(from: number, to: number, tiles: readonly Tile[], params: Params): number {
  if (!ZONE.isDiagonal(from, to)) return params.straightCost;
  return ZONE.cutsCorner(from, to, (cell) => tiles[cell] === 'wall') ? Infinity : params.diagonalCost;
}

function build(params: Params): Geometry {
  const tiles = tilesOf(params.gaps);
  const stepsOver = (...open: Tile[]) =>
    stepsOn(ZONE, (from, to) => (open.includes(tiles[to]) ? stepCost(from, to, tiles, params) : Infinity));
  // No parameter moves a wall, so one table of sight serves every geometry.
  ranges ??= rangesOver(tiles);
  return {
    tiles,
    groundSteps: stepsOver('floor'),
    airSteps: stepsOver('floor', 'pool'),
    atPool: tiles.map((_, cell) => [cell, ...ZONE.neighbours(cell)].some((near) => tiles[near] === 'pool')),
    ranges,
  };
}

function rangesOver(tiles: readonly Tile[]): Uint8Array {
  const isWall = (cell: number) => tiles[cell] === 'wall';
  const table = new Uint8Array(ZONE.size * ZONE.size);
  for (let from = 0; from < ZONE.size; from++) {
    for (let to = 0; to < from; to++) {
      const range = ZONE.inSight(from, to, isWall) ? ZONE.kingDistance(from, to) : 0;
      table[from * ZONE.size + to] = range;
      table[to * ZONE.size + from] = range;
    }
  }
  return table;
}
