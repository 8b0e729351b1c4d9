/** What `HexGrid.step` gives beyond the edge. */
export const OFF_BOARD = -1;

/** Directions are numbered clockwise, from 0 for north. */
export const HEX_DIRECTIONS = 6;

// One step in each direction. A slant is a row that slopes down to the right: counted so, a step is the same from every column.
const COLUMN_STEPS = [0, 1, 1, 0, -1, -1];
const SLANT_STEPS = [-1, -1, 0, 1, 1, 0];

/** The direction after so many turns of 60°: clockwise, or anticlockwise if negative. */
export function turned(direction: number, turns: number): number {
  const sum = direction + turns;
  // Most turns need no division, which is slow.
  if (sum >= 0 && sum < HEX_DIRECTIONS) return sum;
  return sum - HEX_DIRECTIONS * Math.floor(sum / HEX_DIRECTIONS);
}

/**
 * A rectangle of hexes with flat tops, in which odd columns sit half a hex lower, as a scene draws them.
 * A cell is a number, counted row by row from 0 at the top left.
 */
export class HexGrid {
  readonly width: number;
  readonly height: number;
  readonly size: number;
  // Looked up because inner loops ask often.
  private readonly columns: Int32Array;
  private readonly slants: Int32Array;
  private readonly steps: Int32Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.size = width * height;
    this.columns = Int32Array.from({ length: this.size }, (_, cell) => cell % width);
    this.slants = this.columns.map((column, cell) => this.y(cell) - Math.floor(column / 2));
    this.steps = Int32Array.from({ length: this.size * HEX_DIRECTIONS }, (_, index) =>
      this.findStep(Math.floor(index / HEX_DIRECTIONS), index % HEX_DIRECTIONS),
    );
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
    return Math.floor(cell / this.width);
  }

  /** The next cell in a direction, or `OFF_BOARD`. */
  step(cell: number, direction: number): number {
    return this.steps[cell * HEX_DIRECTIONS + direction];
  }

  /** The cells that touch this one, clockwise from north, as a new list. */
  neighbours(cell: number): number[] {
    return COLUMN_STEPS.map((_, direction) => this.step(cell, direction)).filter((near) => near !== OFF_BOARD);
  }

  /** The fewest steps on an empty board. */
  distance(from: number, to: number): number {
    const columns = this.columns[to] - this.columns[from];
    const slants = this.slants[to] - this.slants[from];
    return (Math.abs(columns) + Math.abs(slants) + Math.abs(columns + slants)) >> 1;
  }

  /** How far `to` lies in front of `from`, measured along a direction in steps and half steps. Negative if it is behind. */
  ahead(from: number, direction: number, to: number): number {
    const columns = this.columns[to] - this.columns[from];
    const slants = this.slants[to] - this.slants[from];
    return COLUMN_STEPS[direction] * (columns + slants / 2) + SLANT_STEPS[direction] * (slants + columns / 2);
  }

  /** Whether steps in one direction lead from one cell to another. */
  inLine(from: number, direction: number, to: number): boolean {
    return from !== to && this.ahead(from, direction, to) === this.distance(from, to);
  }

  private findStep(cell: number, direction: number): number {
    const x = this.columns[cell] + COLUMN_STEPS[direction];
    const y = this.slants[cell] + SLANT_STEPS[direction] + Math.floor(x / 2);
    return this.contains(x, y) ? this.cell(x, y) : OFF_BOARD;
  }
}
