import { ExactSum } from './exact-sum.ts';
import type { Cursor } from './packing.ts';
import type { Summary } from './sample.ts';

/**
 * One total over another, such as damage over attacks, with each game as one independent draw. Given a second pair
 * for each game, it is the first ratio less the second. Its summary reads like that of a plain mean.
 */
export class RatioSample {
  private count = 0;
  private readonly sums = Array.from({ length: 4 }, () => new ExactSum());
  /** Of each term with itself and with each one before it. */
  private readonly products = this.sums.map((_, row) => Array.from({ length: row + 1 }, () => new ExactSum()));

  /** `terms` is a total and its weight, and perhaps another two. */
  add(terms: readonly number[]): void {
    if (terms[1] === 0 && !terms[3]) return;
    this.count++;
    for (let row = 0; row < terms.length; row++) {
      this.sums[row].add(terms[row]);
      for (let column = 0; column <= row; column++) this.products[row][column].addProduct(terms[row], terms[column]);
    }
  }

  summary(isDifference: boolean): Summary {
    const { count } = this;
    const [total, weight, otherTotal, otherWeight] = this.sums.map((sum) => sum.value());
    if (weight === 0 || (isDifference && otherWeight === 0)) return { count: 0, mean: 0, variance: 0 };
    const [ratio, other] = [total / weight, isDifference ? otherTotal / otherWeight : 0];
    // How far one unit of each term moves the result.
    const pulls = [1 / weight, -ratio / weight, ...(isDifference ? [-1 / otherWeight, other / otherWeight] : [])];
    const parts = pulls.flatMap((pull, row) =>
      this.products[row].map((sum, column) => (row === column ? 1 : 2) * pull * pulls[column] * sum.value()),
    );
    const squares = parts.reduce((sum, part) => sum + part, 0);
    const isRounding = squares <= 1e-12 * Math.max(...parts);
    return {
      count,
      mean: ratio - other,
      variance: count < 2 || isRounding ? 0 : (squares * count * count) / (count - 1),
    };
  }

  pack(out: number[]): void {
    out.push(this.count);
    for (const sum of [this.sums, ...this.products].flat()) sum.pack(out);
  }

  absorb(packed: Cursor): void {
    this.count += packed.next();
    for (const sum of [this.sums, ...this.products].flat()) sum.absorb(packed);
  }
}
