import type { Dice } from '../../engine/index.ts';
import { type Board, type Ground, HOME_COLUMNS, TERRAIN } from './board.ts';
import type { Params } from './params.ts';
import type { Play } from './tables.ts';

export interface Objective {
  readonly cell: number;
  /** By cell: steps to it on foot, round lakes and cliffs. */
  readonly steps: Float32Array;
}

/** One game's map. It is public and never changes, so copies of a state share it. */
export interface Island {
  /** By cell. */
  readonly terrain: readonly Ground[];
  /** The two places where the portal may be: west, then east. */
  readonly sites: readonly Objective[];
  /** The western ones, then their twins in the same order. */
  readonly deposits: readonly Objective[];
}

/** The western half's features, which the eastern half mirrors. */
interface Layout {
  readonly terrain: Ground[];
  readonly site: number;
  readonly deposits: number[];
  readonly lairs: number[];
}

/** A site is drawn from the western half of this many central columns and rows. */
const CENTRE = 4;
/** Weights may have fractions, so the die is a fine one. */
const TERRAIN_DIE = 100_000;

/** Draws an island, and `chits` western squares for chits to lie on. */
export function drawIsland(chits: number, play: Play): { island: Island; lairs: number[] } {
  const { board } = play.tables;
  for (;;) {
    const layout = drawLayout(chits, play);
    if (!isConnected(layout, board)) continue;
    const { terrain, site, deposits, lairs } = layout;
    const barred = impassable(terrain);
    const withTwins = (cells: number[]) => {
      const western = cells.map((cell) => ({ cell, steps: board.stepsFrom(cell, barred) }));
      return [...western, ...western.map(({ cell, steps }) => ({ cell: board.twin(cell), steps: steps.toReversed() }))];
    };
    return { island: { terrain, sites: withTwins([site]), deposits: withTwins(deposits) }, lairs };
  }
}

function drawLayout(chits: number, { params, tables: { board }, dice }: Play): Layout {
  const { grid, shore } = board;
  const luck = dice.stream('island');
  const terrain = new Array<Ground>(grid.size).fill(TERRAIN.ocean);
  const lay = (cell: number, ground: Ground) => {
    terrain[cell] = ground;
    terrain[board.twin(cell)] = ground;
  };

  for (const cell of board.columns(shore, HOME_COLUMNS)) lay(cell, TERRAIN.clear);
  if (params.coast) for (const cell of board.columns(shore)) lay(cell, TERRAIN.beach);
  const inland = board.columns(shore + HOME_COLUMNS, grid.width / 2 - shore - HOME_COLUMNS);
  const path = luck.roll(grid.height) - 1;
  for (const cell of inland) lay(cell, grid.y(cell) === path ? TERRAIN.clear : drawGround(params, luck));
  const site = grid.cell(grid.width / 2 - luck.roll(CENTRE / 2), (grid.height - CENTRE) / 2 + luck.roll(CENTRE) - 1);
  lay(site, TERRAIN.clear);

  // Each list is shuffled whole, so that more deposits or chits leave the first ones where they were.
  const free = inland.filter((cell) => cell !== site);
  const deposits = firstBy(luck.shuffle([...free]), params.crystals / 2, (cell) => depositRank(terrain[cell]));
  const vacant = luck.shuffle(free).filter((cell) => !deposits.includes(cell));
  const lairs = firstBy(vacant, chits, (cell) => lairRank(terrain[cell]));
  for (const cell of deposits) if (depositRank(terrain[cell]) > 0) lay(cell, TERRAIN.clear);
  for (const cell of lairs) if (lairRank(terrain[cell]) > 0) lay(cell, TERRAIN.jungle);
  return { terrain, site, deposits, lairs };
}

function drawGround({ terrain }: Params, dice: Dice): Ground {
  const names = Object.keys(terrain) as (keyof typeof terrain)[];
  const total = names.reduce((sum, name) => sum + terrain[name], 0);
  let left = (total * (dice.roll(TERRAIN_DIE) - 0.5)) / TERRAIN_DIE;
  for (const name of names) {
    left -= terrain[name];
    if (left < 0) return TERRAIN[name];
  }
  return TERRAIN.clear;
}

// Squares of rank 0 are used as they are. The others are changed to suit, and only when those run out.
const depositRank = (ground: Ground) => (ground.bears === 'land' ? 0 : 1);

function lairRank(ground: Ground): number {
  if (ground === TERRAIN.jungle || ground === TERRAIN.swamp) return 0;
  return ground === TERRAIN.clear ? 1 : 2;
}

function firstBy(cells: number[], count: number, rank: (cell: number) => number): number[] {
  return cells.sort((a, b) => rank(a) - rank(b)).slice(0, count);
}

function impassable(terrain: readonly Ground[]): Uint8Array {
  return new Uint8Array(terrain.map(({ bears }) => (bears === 'land' ? 0 : 1)));
}

/** Whether one can walk from the shore to every passable square, and up to the sites, without crossing a site. */
function isConnected({ terrain, site }: Layout, board: Board): boolean {
  const barred = impassable(terrain);
  barred[site] = 1;
  barred[board.twin(site)] = 1;
  const steps = board.stepsFrom(board.grid.cell(board.shore, 0), barred);
  const isReached = (cell: number) => steps[cell] < Infinity;
  return barred.every((bar, cell) => bar === 1 || isReached(cell)) && board.neighbours[site].some(isReached);
}
