import type { SquareGrid } from './square.ts';

/** A grid's lines of sight, traced once, for games in which what blocks sight keeps changing. */
export class SightLines {
  private readonly grid: SquareGrid;
  /** By displacement: where its offsets begin. They end where the next displacement's begin. */
  private readonly start: Int32Array;
  /** The cells that lines cross, counted from the cell where each starts. */
  private readonly offsets: Int32Array;

  constructor(grid: SquareGrid) {
    const start = [0];
    const offsets: number[] = [];
    for (let down = 1 - grid.height; down < grid.height; down++) {
      for (let across = 1 - grid.width; across < grid.width; across++) {
        const from = grid.cell(Math.max(0, -across), Math.max(0, -down));
        grid.inSight(from, from + grid.cell(across, down), (crossed) => {
          offsets.push(crossed - from);
          return false;
        });
        start.push(offsets.length);
      }
    }
    this.grid = grid;
    this.start = Int32Array.from(start);
    this.offsets = Int32Array.from(offsets);
  }

  /** As the grid's `inSight`, where a cell blocks if its entry in `blocks` is non-zero. */
  isClear(from: number, to: number, blocks: Uint8Array): boolean {
    const { grid, start, offsets } = this;
    const row = grid.y(to) - grid.y(from) + grid.height - 1;
    const column = grid.x(to) - grid.x(from) + grid.width - 1;
    const line = row * (2 * grid.width - 1) + column;
    for (let index = start[line], end = start[line + 1]; index < end; index++) {
      if (blocks[from + offsets[index]] !== 0) return false;
    }
    return true;
  }
}
