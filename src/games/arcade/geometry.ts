import { type Steps, stepsOn } from '../../boards/index.ts';
import type { Params } from './params.ts';
import { type Tile, type Zone, zoneOf } from './zone.ts';

/** What the map alone decides, whatever the units. */
export interface Geometry extends Zone {
  readonly groundSteps: Steps;
  readonly airSteps: Steps;
  /** By cell: whether it is a pool, or touches one. */
  readonly atPool: readonly boolean[];
  /** By pair of cells: read it with `sightRange`. */
  readonly ranges: Uint8Array;
}

/** Studies try thousands of configurations, and nearly all of them have the same geometry. */
const built = new Map<string, Geometry>();
const MOST_KEPT = 64;

export function geometryOf(params: Params): Geometry {
  const key = `${params.gaps} ${params.straightCost} ${params.diagonalCost} ${params.map}`;
  const geometry = built.get(key) ?? build(params);
  if (built.size > MOST_KEPT) built.clear();
  built.set(key, geometry);
  return geometry;
}

/** The range between two cells, or 0 if a wall is in the way. */
export function sightRange({ ranges, grid }: Geometry, from: number, to: number): number {
  return ranges[from * grid.size + to];
}

/** Movement points for a step between neighbours, or `Infinity` if it would cut a wall's corner. */
export function stepCost(from: number, to: number, { grid, tiles }: Zone, params: Params): number {
  if (!grid.isDiagonal(from, to)) return params.straightCost;
  return grid.cutsCorner(from, to, (cell) => tiles[cell] === 'wall') ? Infinity : params.diagonalCost;
}

function build(params: Params): Geometry {
  const zone = zoneOf(params.map, params.gaps);
  const { grid, tiles, starts } = zone;
  const stepsOver = (...open: Tile[]) =>
    stepsOn(grid, (from, to) => (open.includes(tiles[to]) ? stepCost(from, to, zone, params) : Infinity));
  return {
    grid,
    tiles,
    starts,
    groundSteps: stepsOver('floor'),
    airSteps: stepsOver('floor', 'pool'),
    atPool: tiles.map((_, cell) => [cell, ...grid.neighbours(cell)].some((near) => tiles[near] === 'pool')),
    ranges: rangesOver(zone),
  };
}

function rangesOver({ grid, tiles }: Zone): Uint8Array {
  const isWall = (cell: number) => tiles[cell] === 'wall';
  const table = new Uint8Array(grid.size * grid.size);
  for (let from = 0; from < grid.size; from++) {
    for (let to = 0; to < from; to++) {
      const range = grid.inSight(from, to, isWall) ? grid.kingDistance(from, to) : 0;
      table[from * grid.size + to] = range;
      table[to * grid.size + from] = range;
    }
  }
  return table;
}
