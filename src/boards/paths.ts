/** All that paths need to know of a board. */
interface Cells {
  readonly size: number;
  neighbours(cell: number): readonly number[];
}

/** The steps that terrain allows. Those from a cell are at the indices from `start[cell]` up to `start[cell + 1]`. */
export interface Steps {
  readonly start: Int32Array;
  readonly to: Int32Array;
  readonly cost: Float64Array;
}

/** Prices every step between neighbours once. A cost is at least 0, and `Infinity` forbids the step. */
export function stepsOn(board: Cells, costOf: (from: number, to: number) => number): Steps {
  const start = new Int32Array(board.size + 1);
  const ends: number[] = [];
  const costs: number[] = [];
  for (let from = 0; from < board.size; from++) {
    for (const to of board.neighbours(from)) {
      const cost = costOf(from, to);
      if (!(cost >= 0)) throw new RangeError(`A step must cost at least 0, not ${cost}`);
      if (cost === Infinity) continue;
      ends.push(to);
      costs.push(cost);
    }
    start[from + 1] = ends.length;
  }
  return { start, to: Int32Array.from(ends), cost: Float64Array.from(costs) };
}

/** Finds cheapest paths without allocating. Each search overwrites the answers of the one before. */
export class PathFinder {
  private readonly costs: Float64Array;
  private readonly found: Int32Array;
  private readonly queue: Int32Array;
  private readonly queued: Uint8Array;

  /** For boards of up to `size` cells. */
  constructor(size: number) {
    this.costs = new Float64Array(size);
    this.found = new Int32Array(size);
    this.queue = new Int32Array(size + 1);
    this.queued = new Uint8Array(size);
  }

  /**
   * Spreads from the `origins` as far as `budget` pays, never entering a cell whose entry in `barred` is non-zero.
   * Returns the number of cells reached, which counts the origins.
   */
  search(steps: Steps, origins: readonly number[], budget = Infinity, barred?: ArrayLike<number>): number {
    const { costs, found, queue, queued } = this;
    const { start, to, cost } = steps;
    costs.fill(Infinity);
    let count = 0;
    for (const origin of origins) {
      if (costs[origin] === 0) continue;
      costs[origin] = 0;
      queued[origin] = 1;
      queue[count] = origin;
      found[count++] = origin;
    }

    // A cell queues again when a cheaper way to it turns up. With steps of like cost that is rare, and beats a heap.
    for (let head = 0, tail = count; head !== tail; head = head === found.length ? 0 : head + 1) {
      const cell = queue[head];
      const spent = costs[cell];
      queued[cell] = 0;
      for (let step = start[cell], end = start[cell + 1]; step < end; step++) {
        const total = spent + cost[step];
        if (total > budget) continue;
        const next = to[step];
        if (total >= costs[next] || barred?.[next]) continue;
        if (costs[next] === Infinity) found[count++] = next;
        costs[next] = total;
        if (queued[next]) continue;
        queued[next] = 1;
        queue[tail] = next;
        tail = tail === found.length ? 0 : tail + 1;
      }
    }
    return count;
  }

  /** One of the cells reached, by an index below the count that `search` gave. The origins come first. */
  reached(index: number): number {
    return this.found[index];
  }

  /** The cost from the nearest origin, or `Infinity` for a cell that was not reached. */
  costTo(cell: number): number {
    return this.costs[cell];
  }
}
