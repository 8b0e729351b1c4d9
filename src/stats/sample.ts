import { ExactSum } from './exact-sum.ts';
import type { Cursor } from './packing.ts';

/** `variance` is the sample's, over n − 1. With too few values to tell, `mean` and `variance` are 0. */
export interface Summary {
  count: number;
  mean: number;
  variance: number;
  /** Where these are known, an interval can allow for rare and large values. */
  min?: number;
  max?: number;
}

/** Count, mean and variance of any number of values, in constant memory and whatever their order. */
export class Sample {
  count = 0;
  readonly sum = new ExactSum();
  readonly squares = new ExactSum();

  add(value: number): void {
    this.count++;
    this.sum.add(value);
    this.squares.addProduct(value, value);
  }

  /** `zeros` counts that many further values of 0. */
  summary(zeros = 0): Summary {
    const count = this.count + zeros;
    const negated = new ExactSum().addScaled(this.sum, -1);
    const spread = new ExactSum().addScaled(this.squares, count).addScaled(this.sum, negated).value();
    return {
      count,
      mean: count === 0 ? 0 : this.sum.value() / count,
      variance: count < 2 ? 0 : Math.max(0, spread) / count / (count - 1),
    };
  }

  pack(out: number[]): void {
    out.push(this.count);
    this.sum.pack(out);
    this.squares.pack(out);
  }

  absorb(packed: Cursor): void {
    this.count += packed.next();
    this.sum.absorb(packed);
    this.squares.absorb(packed);
  }
}

/** A sample that also knows its least and its greatest value. */
export class RangedSample extends Sample {
  private min = Infinity;
  private max = -Infinity;

  override add(value: number): void {
    super.add(value);
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }

  override summary(zeros = 0): Summary {
    const ends = [...(this.count > 0 ? [this.min, this.max] : []), ...(zeros > 0 ? [0] : [])];
    return { ...super.summary(zeros), ...(ends.length > 0 && { min: Math.min(...ends), max: Math.max(...ends) }) };
  }

  override pack(out: number[]): void {
    super.pack(out);
    if (this.count > 0) out.push(this.min, this.max);
  }

  override absorb(packed: Cursor): void {
    const before = this.count;
    super.absorb(packed);
    if (this.count === before) return;
    this.min = Math.min(this.min, packed.next());
    this.max = Math.max(this.max, packed.next());
  }
}
