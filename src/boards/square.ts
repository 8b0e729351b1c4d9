/** A rectangle of square cells. A cell is a number, counted row by row from 0 at the top left. */
export class SquareGrid {
  readonly width: number;
  readonly height: number;
  readonly size: number;
  // Looked up because division is slow, and inner loops ask often.
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.size = width * height;
    this.columns = Int32Array.from({ length: this.size }, (_, cell) => cell % width);
    this.rows = Int32Array.from({ length: this.size }, (_, cell) => Math.floor(cell / width));
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  cell(x: number, y: number): number {
    return y * this.width + x;
  }

  x(cell: number): number {
    return this.columns[cell];
  }

  y(cell: number): number {
    return this.rows[cell];
  }

  /** The fewest moves that a chess king would need on an empty board. */
  kingDistance(from: number, to: number): number {
    return Math.max(Math.abs(this.x(from) - this.x(to)), Math.abs(this.y(from) - this.y(to)));
  }

  /** The cells that touch this one by a side or a corner, as a new list. */
  neighbours(cell: number): number[] {
    const found: number[] = [];
    for (let y = this.y(cell) - 1; y <= this.y(cell) + 1; y++) {
      for (let x = this.x(cell) - 1; x <= this.x(cell) + 1; x++) {
        if (this.contains(x, y) && this.cell(x, y) !== cell) found.push(this.cell(x, y));
      }
    }
    return found;
  }

  /** Whether a step between neighbours is diagonal. */
  isDiagonal(from: number, to: number): boolean {
    return this.x(from) !== this.x(to) && this.y(from) !== this.y(to);
  }

  /** Whether a step between neighbours is a diagonal past the corner of a cell that `blocks`. */
  cutsCorner(from: number, to: number, blocks: (cell: number) => boolean): boolean {
    if (!this.isDiagonal(from, to)) return false;
    return blocks(this.cell(this.x(from), this.y(to))) || blocks(this.cell(this.x(to), this.y(from)));
  }

  /**
   * Whether the line between two cells' centres misses the inside of every cell between them that `blocks`.
   * Grazing a corner does not block, and nor do the two ends. The answer is exact, and the same both ways.
   */
  inSight(from: number, to: number, blocks: (cell: number) => boolean): boolean {
    const across = Math.abs(this.x(to) - this.x(from));
    const down = Math.abs(this.y(to) - this.y(from));
    const nextColumn = Math.sign(this.x(to) - this.x(from));
    const nextRow = Math.sign(this.y(to) - this.y(from)) * this.width;
    let columns = 0;
    let rows = 0;
    for (let cell = from; cell !== to; ) {
      if (cell !== from && blocks(cell)) return false;
      // The line meets the next column at (columns + ½) / across of its length, and the next row likewise.
      const columnLater = (2 * columns + 1) * down - (2 * rows + 1) * across;
      if (columnLater <= 0) {
        cell += nextColumn;
        columns++;
      }
      if (columnLater >= 0) {
        cell += nextRow;
        rows++;
      }
    }
    return true;
  }
}
