import type { Cursor } from './packing.ts';

/** Dekker's constant, which splits a double into two halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;
const MOST_WHOLE = 2 ** 52;

/**
 * A sum with no rounding error, kept as a few doubles that do not overlap (Shewchuk's expansion).
 * Its value does not depend on the order of its terms, so games may be added up however they arrive.
 */
export class ExactSum {
  /** Smallest first. */
  private readonly expansion: number[] = [];
  /** Most terms are small whole numbers, which add up exactly as they are. */
  private whole = 0;

  add(term: number): void {
    if ((term | 0) === term && Math.abs(this.whole) < MOST_WHOLE) this.whole += term;
    else this.expand(term);
  }

  private get parts(): number[] {
    if (this.whole !== 0) this.expand(this.whole);
    this.whole = 0;
    return this.expansion;
  }

  private expand(term: number): void {
    const parts = this.expansion;
    let carry = term;
    let kept = 0;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      const sum = carry + part;
      const taken = sum - carry;
      const error = carry - (sum - taken) + (part - taken);
      if (error !== 0) parts[kept++] = error;
      carry = sum;
    }
    if (carry !== 0) parts[kept++] = carry;
    if (parts.length !== kept) parts.length = kept;
  }

  addProduct(a: number, b: number): void {
    const product = a * b;
    if ((a | 0) === a && (b | 0) === b && (product | 0) === product) this.add(product);
    else this.addSplitProduct(a, b, product);
  }

  private addSplitProduct(a: number, b: number, product: number): void {
    const aHigh = highHalf(a);
    const bHigh = highHalf(b);
    const aLow = a - aHigh;
    const bLow = b - bHigh;
    this.add(product);
    this.add(aLow * bLow - (product - aHigh * bHigh - aLow * bHigh - aHigh * bLow));
  }

  /** Adds `other` times `factor`, and returns this sum. */
  addScaled(other: ExactSum, factor: number | ExactSum): this {
    for (const a of typeof factor === 'number' ? [factor] : factor.parts) {
      for (const b of other.parts) this.addProduct(a, b);
    }
    return this;
  }

  /** The nearest double. */
  value(): number {
    const { parts } = this;
    let next = parts.length - 1;
    let sum = 0;
    let error = 0;
    while (next >= 0 && error === 0) {
      const before = sum;
      sum = before + parts[next];
      error = parts[next--] - (sum - before);
    }
    // An error of exactly half a unit was rounded as a tie, which it is not if smaller parts lean the same way.
    const leansOn = next >= 0 && Math.sign(error) === Math.sign(parts[next]);
    const nudged = sum + 2 * error;
    return leansOn && nudged - sum === 2 * error ? nudged : sum;
  }

  pack(out: number[]): void {
    out.push(this.parts.length, ...this.parts);
  }

  absorb(packed: Cursor): void {
    for (let left = packed.next(); left > 0; left--) this.add(packed.next());
  }
}

function highHalf(value: number): number {
  const scaled = SPLITTER * value;
  return scaled - (scaled - value);
}
