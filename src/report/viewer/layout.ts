import type { Board, Look, Terrain } from '../../findings/recording.ts';

export type Point = [x: number, y: number];

/** Where a board's things go in its picture. */
export interface Layout {
  grid: Board['grid'];
  ground: Look;
  width: number;
  height: number;
  /** The picture's units in a cell's width, or in one unit of a measured board. */
  scale: number;
  /** The width of a piece that gives none. */
  pieceSize: number;
  /** The centre of a cell, or a measured point. */
  pointOf(x: number, y: number): Point;
  /** The cells of an area that are on the board. A measured area has none. */
  cellsOf(area: Area): Point[];
  /** An area as the data of a path. */
  outlineOf(area: Area): string;
  /** The whole board. */
  area: Required<Area>;
}

type Area = Pick<Terrain, 'x' | 'y' | 'width' | 'height'>;

export const CELL = 40;
const MEASURED_SIDE = 640;
/** A flat-topped hex, a whole number of units each way and within 1% of regular. */
const HEX = { stride: 36, height: 42, width: 48, path: 'm-24 0l12-21h24l12 21l-12 21h-24z' };
const SQUARE = 'm-20-20h40v40h-40z';

export const rounded = (value: number) => Math.round(value * 10) / 10;

/** One layout holds a board that grows during the game. */
export function layoutOf(boards: readonly Board[]): Layout {
  const [{ grid, ground = 'floor' }] = boards;
  const width = Math.max(...boards.map((board) => board.width));
  const height = Math.max(...boards.map((board) => board.height));
  const shared = { grid, ground, area: { x: 0, y: 0, width, height } };
  return { ...shared, ...(grid === 'measured' ? measured(width, height) : gridded(grid, width, height)) };
}

function measured(width: number, height: number) {
  const scale = MEASURED_SIDE / Math.max(width, height);
  const pointOf = (x: number, y: number): Point => [rounded(x * scale), rounded(y * scale)];
  const outlineOf = (area: Area) => {
    const [across, down] = pointOf(area.width ?? 1, area.height ?? 1);
    return `M${pointOf(area.x, area.y).join(' ')}h${across}v${down}h${-across}z`;
  };
  return { width: width * scale, height: height * scale, scale, pieceSize: 1, pointOf, cellsOf: () => [], outlineOf };
}

function gridded(grid: 'square' | 'hex', columns: number, rows: number) {
  const pointOf = (x: number, y: number): Point =>
    grid === 'hex'
      ? [rounded(HEX.width / 2 + x * HEX.stride), rounded((y + 0.5 + (Math.round(x) & 1) / 2) * HEX.height)]
      : [rounded((x + 0.5) * CELL), rounded((y + 0.5) * CELL)];
  const cellsOf = ({ x, y, width = 1, height = 1 }: Area) => {
    const cells: Point[] = [];
    for (let row = Math.max(0, y); row < Math.min(rows, y + height); row++) {
      for (let column = Math.max(0, x); column < Math.min(columns, x + width); column++)
        cells.push(pointOf(column, row));
    }
    return cells;
  };
  const outlineOf = (area: Area) => stamped(cellsOf(area), grid === 'hex' ? HEX.path : SQUARE);
  const size =
    grid === 'hex'
      ? { width: (columns - 1) * HEX.stride + HEX.width, height: (rows + 0.5) * HEX.height }
      : { width: columns * CELL, height: rows * CELL };
  return { ...size, scale: CELL, pieceSize: 0.76, pointOf, cellsOf, outlineOf };
}

/** A relative path, repeated at each point. */
export function stamped(points: readonly Point[], path: string): string {
  return points.map((point) => `M${point.join(' ')}${path}`).join('');
}
