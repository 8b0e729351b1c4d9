import { PathFinder, SightLines, SquareGrid, type Steps, stepsOn } from '../../boards/index.ts';
import type { Look } from '../../engine/index.ts';
import { ALLIES, type Params } from './params.ts';

/** The land, in squares of 6 inches. */
export const SIZES = {
  small: { width: 12, height: 8 },
  large: { width: 16, height: 12 },
  huge: { width: 24, height: 12 },
};
export const HOME_COLUMNS = 2;
const OCEAN_COLUMNS = 2;

/** The bare table: all that is the same whichever island is drawn on it. */
export class Board {
  readonly grid: SquareGrid;
  /** The westernmost column of land. */
  readonly shore: number;
  readonly sight: SightLines;
  /** By cell. */
  readonly neighbours: readonly (readonly number[])[];
  private readonly distances: Uint8Array;
  private readonly steps: Steps;
  private readonly paths: PathFinder;

  constructor({ size, coast }: Params) {
    this.shore = coast ? OCEAN_COLUMNS : 0;
    const grid = new SquareGrid(SIZES[size].width + 2 * this.shore, SIZES[size].height);
    this.grid = grid;
    this.sight = new SightLines(grid);
    this.neighbours = Array.from({ length: grid.size }, (_, cell) => grid.neighbours(cell));
    this.distances = Uint8Array.from({ length: grid.size ** 2 }, (_, pair) =>
      measure(grid, Math.floor(pair / grid.size), pair % grid.size),
    );
    this.steps = stepsOn(grid, () => 1);
    this.paths = new PathFinder(grid.size);
  }

  /** Range in squares. Neighbours, diagonal or not, are 1 apart. */
  distance(from: number, to: number): number {
    return this.distances[from * this.grid.size + to];
  }

  /** The cell opposite, by a half turn of the table. */
  twin(cell: number): number {
    return this.grid.size - 1 - cell;
  }

  /** A western cell as it is for the Allies, or its twin for the Axis. */
  seenBy(army: number, cell: number): number {
    return army === ALLIES ? cell : this.twin(cell);
  }

  /** The cells of `count` columns, from column `first` eastwards, as a new list. */
  columns(first: number, count = 1): number[] {
    const { grid } = this;
    const cells: number[] = [];
    for (let x = first; x < first + count; x++) {
      for (let y = 0; y < grid.height; y++) cells.push(grid.cell(x, y));
    }
    return cells;
  }

  /** By cell: the fewest steps from `origin` that avoid the `barred` cells, or `Infinity`. */
  stepsFrom(origin: number, barred: Uint8Array): Float32Array {
    this.paths.search(this.steps, [origin], Infinity, barred);
    const steps = new Float32Array(this.grid.size);
    for (let cell = 0; cell < steps.length; cell++) steps[cell] = this.paths.costTo(cell);
    return steps;
  }
}

/** The first diagonal counts 1, and each later one 2. */
function measure(grid: SquareGrid, from: number, to: number): number {
  const diagonals = Math.min(Math.abs(grid.x(from) - grid.x(to)), Math.abs(grid.y(from) - grid.y(to)));
  return grid.kingDistance(from, to) + Math.max(0, diagonals - 1);
}

export interface Ground {
  readonly name: string;
  readonly look: Look;
  /** Who may stand on it. */
  readonly bears: 'land' | 'sea' | 'nobody';
  readonly endsMove: boolean;
  readonly blocksSight: boolean;
  /** A chit in it is spotted only by a roll, and may ambush. */
  readonly hides: boolean;
  /** What it gives to infantry under fire. */
  readonly cover: 'none' | 'soft' | 'hard';
}

function ground(name: string, look: Look, traits: Partial<Ground> = {}): Ground {
  const open = { name, look, bears: 'land', endsMove: false, blocksSight: false, hides: false, cover: 'none' } as const;
  return Object.freeze({ ...open, ...traits });
}

export const TERRAIN = {
  clear: ground('Clear', 'floor'),
  jungle: ground('Jungle', 'forest', { blocksSight: true, hides: true, cover: 'soft' }),
  swamp: ground('Swamp', 'swamp', { endsMove: true, hides: true, cover: 'soft' }),
  stream: ground('Stream', 'shallows', { endsMove: true }),
  rocks: ground('Rocks', 'rubble', { hides: true, cover: 'hard' }),
  lake: ground('Lake', 'water', { bears: 'nobody' }),
  cliff: ground('Cliff', 'rock', { bears: 'nobody', blocksSight: true }),
  beach: ground('Beach', 'sand'),
  ocean: ground('Ocean', 'water', { bears: 'sea', hides: true }),
};
