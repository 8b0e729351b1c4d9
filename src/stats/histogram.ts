import type { Cursor } from './packing.ts';

const MOST_WHOLE_VALUES = 10_000;
const MOST_OTHER_VALUES = 256;
const FINEST_WIDTH = 2 ** -60;

/** Values from `from` up to but not including `to`; or exactly `from`, when `to` is `null`. */
export interface Bin {
  from: number;
  to: number | null;
  count: number;
}

/**
 * Exact counts while there are few distinct values; then bins of the narrowest power-of-two width that keeps them few.
 * Such bins nest, so the final ones depend on the values alone and not on their order.
 */
export class Histogram {
  min = Infinity;
  max = -Infinity;
  /** By value, or by the start of a bin. */
  private counts = new Map<number, number>();
  /** 0 while counts are exact. */
  private width = 0;
  private limit = MOST_WHOLE_VALUES;

  add(value: number, count = 1): void {
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    if (!Number.isInteger(value)) this.limit = MOST_OTHER_VALUES;
    this.put(value, count);
    if (this.counts.size > this.limit) this.coarsen();
  }

  /** In rising order. */
  bins(): Bin[] {
    const { width } = this;
    return [...this.counts]
      .sort(([a], [b]) => a - b)
      .map(([from, count]) => ({ from, to: width === 0 ? null : from + width, count }));
  }

  clone(): Histogram {
    return Object.assign(new Histogram(), this, { counts: new Map(this.counts) });
  }

  pack(out: number[]): void {
    out.push(this.counts.size);
    if (this.counts.size === 0) return;
    out.push(this.min, this.max, this.width, this.limit);
    for (const [from, count] of this.counts) out.push(from, count);
  }

  absorb(packed: Cursor): void {
    const size = packed.next();
    if (size === 0) return;
    this.min = Math.min(this.min, packed.next());
    this.max = Math.max(this.max, packed.next());
    const width = packed.next();
    this.limit = Math.min(this.limit, packed.next());
    if (width > this.width) this.rebin(width);
    for (let i = 0; i < size; i++) this.put(packed.next(), packed.next());
    if (this.counts.size > this.limit) this.coarsen();
  }

  private put(value: number, count: number): void {
    const from = this.width === 0 ? value : Math.floor(value / this.width) * this.width;
    this.counts.set(from, (this.counts.get(from) ?? 0) + count);
  }

  private coarsen(): void {
    const sorted = Float64Array.from(this.counts.keys()).sort();
    let width = Math.max(this.width, FINEST_WIDTH);
    while (binsFilled(sorted, width) > this.limit) width *= 2;
    this.rebin(width);
  }

  private rebin(width: number): void {
    const finer = this.counts;
    this.width = width;
    this.counts = new Map();
    for (const [from, count] of finer) this.put(from, count);
  }
}

function binsFilled(sorted: Float64Array, width: number): number {
  let filled = 1;
  for (let i = 1; i < sorted.length; i++) {
    if (Math.floor(sorted[i] / width) !== Math.floor(sorted[i - 1] / width)) filled++;
  }
  return filled;
}

/** The least value that has a share `p` of all at or below it. In a bin, the middle: wrong by half its width at most. */
export function quantileOf(bins: readonly Bin[], p: number, { min, max }: { min: number; max: number }): number {
  const total = bins.reduce((sum, bin) => sum + bin.count, 0);
  let seen = 0;
  for (const { from, to, count } of bins) {
    seen += count;
    if (seen / total >= p) return to === null ? from : Math.min(max, Math.max(min, (from + to) / 2));
  }
  return max;
}
