import { type Box, crossesBox, distanceToBox, isInside, type Point, TOLERANCE } from './measured.ts';

const MOST_BOXES = 31;
const STRIPS = 256;

/**
 * Up to 31 fixed pieces of terrain, asked about many times. Each question tries only the boxes that lie near it.
 * Where one takes `present`, that holds a number for each box, and those with 0 are left out.
 */
export class BoxIndex {
  readonly boxes: readonly Box[];
  private readonly across: Axis;
  private readonly down: Axis;

  constructor(boxes: readonly Box[]) {
    if (boxes.length > MOST_BOXES)
      throw new RangeError(`A BoxIndex holds at most ${MOST_BOXES} boxes, not ${boxes.length}`);
    this.boxes = boxes;
    this.across = new Axis(boxes.map(({ left, right }) => [left, right]));
    this.down = new Axis(boxes.map(({ top, bottom }) => [top, bottom]));
  }

  /** The index of the first box that a point is inside, or −1. */
  indexAt(point: Point): number {
    for (let bits = this.across.at(point.x) & this.down.at(point.y); bits !== 0; bits &= bits - 1) {
      if (isInside(point, this.boxes[lowestOf(bits)])) return lowestOf(bits);
    }
    return -1;
  }

  /** Whether the segment from `a` to `b` passes through any box. */
  isCrossed(a: Point, b: Point, present?: ArrayLike<number>): boolean {
    for (let bits = this.across.meeting(a.x, b.x) & this.down.meeting(a.y, b.y); bits !== 0; bits &= bits - 1) {
      const index = lowestOf(bits);
      if (present?.[index] !== 0 && crossesBox(a, b, this.boxes[index])) return true;
    }
    return false;
  }

  /** Whether any box is `reach` or less from a point. */
  isNear(point: Point, reach: number, present?: ArrayLike<number>): boolean {
    for (let bits = this.around(point, reach + TOLERANCE); bits !== 0; bits &= bits - 1) {
      const index = lowestOf(bits);
      if (present?.[index] !== 0 && distanceToBox(point, this.boxes[index]) <= reach + TOLERANCE) return true;
    }
    return false;
  }

  /** The indices of the boxes that are `reach` or less from a point, in order. */
  indicesNear(point: Point, reach: number): number[] {
    const indices = [];
    for (let bits = this.around(point, reach + TOLERANCE); bits !== 0; bits &= bits - 1) {
      const index = lowestOf(bits);
      if (distanceToBox(point, this.boxes[index]) <= reach + TOLERANCE) indices.push(index);
    }
    return indices;
  }

  private around({ x, y }: Point, reach: number): number {
    return this.across.meeting(x - reach, x + reach) & this.down.meeting(y - reach, y + reach);
  }
}

/** One direction of the table, cut into strips. A set of boxes is a number with a bit for each. */
class Axis {
  // A field that never holds `undefined` is read with no check of its type.
  private readonly origin: number = NaN;
  private readonly scale: number = NaN;
  /** By strip: the boxes that start in it or before. */
  private readonly begun = new Int32Array(STRIPS);
  /** By strip: the boxes that end in it or after. */
  private readonly unfinished = new Int32Array(STRIPS);

  constructor(spans: readonly (readonly [number, number])[]) {
    const first = Math.min(...spans.flat());
    const extent = Math.max(...spans.flat()) - first || 1;
    // The end strips stand for everything beyond. An empty margin keeps most points clear of that slower case.
    this.origin = first - extent;
    this.scale = STRIPS / (3 * extent);
    spans.forEach(([start, end], index) => {
      for (let strip = this.stripOf(start); strip < STRIPS; strip++) this.begun[strip] |= 1 << index;
      for (let strip = this.stripOf(end); strip >= 0; strip--) this.unfinished[strip] |= 1 << index;
    });
  }

  /** Every box that overlaps the stretch between two values, and perhaps some that nearly do. */
  meeting(a: number, b: number): number {
    const first = this.stripOf(a);
    const second = this.stripOf(b);
    return (this.begun[first] | this.begun[second]) & (this.unfinished[first] | this.unfinished[second]);
  }

  /** As `meeting`, for one value. */
  at(value: number): number {
    const strip = this.stripOf(value);
    return this.begun[strip] & this.unfinished[strip];
  }

  private stripOf(value: number): number {
    const strip = (value - this.origin) * this.scale;
    return strip < 0 ? 0 : strip >= STRIPS ? STRIPS - 1 : strip | 0;
  }
}

const lowestOf = (bits: number): number => 31 - Math.clz32(bits & -bits);
