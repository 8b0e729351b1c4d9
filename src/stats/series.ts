import { ExactSum } from './exact-sum.ts';
import { Histogram } from './histogram.ts';
import type { Cursor } from './packing.ts';
import { Sample } from './sample.ts';

/** One kind of event over many games: each event's amount, and each game's total. Games without one are not added. */
export class Series {
  readonly events = new Sample();
  readonly eventCounts = new Histogram();
  readonly totals = new Sample();
  readonly totalCounts = new Histogram();
  private readonly sizeSquares = new ExactSum();
  private readonly sizeTimesTotal = new ExactSum();

  addEvent(amount: number): void {
    this.events.add(amount);
    this.eventCounts.add(amount);
  }

  /** Closes a game in which `size` events came to `total`. */
  addGame(total: number, size: number): void {
    this.totals.add(total);
    this.totalCounts.add(total);
    this.sizeSquares.add(size * size);
    this.sizeTimesTotal.addProduct(size, total);
  }

  /** The standard error of the mean event. Events of one game are not independent, so each game counts as one cluster. */
  eventError(): number {
    const games = this.totals.count;
    const { count, mean } = this.events.summary();
    const scaledSizes = new ExactSum().addScaled(this.sizeSquares, mean);
    // The sum over games of (total − mean × size)².
    const residuals = new ExactSum()
      .addScaled(this.totals.squares, 1)
      .addScaled(this.sizeTimesTotal, -2 * mean)
      .addScaled(scaledSizes, mean);
    return Math.sqrt((Math.max(0, residuals.value()) * games) / (games - 1)) / count;
  }

  pack(out: number[]): void {
    for (const part of this.parts()) part.pack(out);
  }

  absorb(packed: Cursor): void {
    for (const part of this.parts()) part.absorb(packed);
  }

  private parts() {
    return [this.events, this.eventCounts, this.totals, this.totalCounts, this.sizeSquares, this.sizeTimesTotal];
  }
}
