// Geometry for tables measured with a tape, in any one unit. An edge is outside its shape, so a line may graze it.

export interface Point {
  x: number;
  y: number;
}

/** A rectangle along the axes. As in a scene, y grows downwards. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Used here in place of `TOLERANCE`, since the compiler folds a constant only if it is not exported. */
const SLACK = 1e-9;
/** Lengths that differ by less are equal but for rounding. */
export const TOLERANCE = SLACK;

export function boxAround({ x, y }: Point, width: number, height = width): Box {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

export function distance(a: Point, b: Point): number {
  return lengthOf(b.x - a.x, b.y - a.y);
}

/** Whether two points are `reach` apart or less. */
export function isWithin(a: Point, b: Point, reach: number): boolean {
  return distance(a, b) <= reach + SLACK;
}

/** 0 on the box's edge or inside it. */
export function distanceToBox({ x, y }: Point, box: Box): number {
  return lengthOf(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
}

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  if (dx === 0 && dy === 0) return distance(point, a);
  const along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy);
  const share = Math.min(Math.max(along, 0), 1);
  return lengthOf(a.x + share * dx - point.x, a.y + share * dy - point.y);
}

export function isInside({ x, y }: Point, box: Box): boolean {
  return isBetween(x, box.left, box.right) && isBetween(y, box.top, box.bottom);
}

/** Whether a point is inside the box or on its edge. */
export function touchesBox({ x, y }: Point, box: Box): boolean {
  return x >= box.left - SLACK && x <= box.right + SLACK && y >= box.top - SLACK && y <= box.bottom + SLACK;
}

/** Whether any part of the segment from `a` to `b` is inside the box. */
export function crossesBox(a: Point, b: Point, box: Box): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  // Seen along the segment, the box has this width and lies this far off. Both are scaled by twice the length.
  const width = Math.abs(dy) * (box.right - box.left) + Math.abs(dx) * (box.bottom - box.top);
  const offset = dy * (box.left + box.right - 2 * a.x) - dx * (box.top + box.bottom - 2 * a.y);
  if (Math.abs(offset) > width * (1 - SLACK)) return false;
  return !isToOneSide(a.x, b.x, box.left, box.right) && !isToOneSide(a.y, b.y, box.top, box.bottom);
}

/** The point of length 1 that leads from one place towards another. They must differ. */
export function headingTo(from: Point, to: Point): Point {
  const length = distance(from, to);
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

export function pointAlong(from: Point, heading: Point, length: number): Point {
  return { x: from.x + heading.x * length, y: from.y + heading.y * length };
}

/** How far a ray runs before it is inside the box: 0 if it starts there, `Infinity` if it never is. */
export function entryIntoBox(from: Point, heading: Point, box: Box): number {
  if (passesWide(from, heading, box)) return Infinity;
  const acrossX = entryIntoStrip(from.x, heading.x, box.left, box.right);
  const acrossY = entryIntoStrip(from.y, heading.y, box.top, box.bottom);
  const entry = Math.max(acrossX, acrossY, 0);
  return entry < exitFromBox(from, heading, box) - SLACK ? entry : Infinity;
}

/** How far a ray runs before it leaves a box that it starts in or enters. */
export function exitFromBox(from: Point, heading: Point, box: Box): number {
  const acrossX = exitFromStrip(from.x, heading.x, box.left, box.right);
  const acrossY = exitFromStrip(from.y, heading.y, box.top, box.bottom);
  return Math.min(acrossX, acrossY);
}

/** How far a ray runs before it is inside the circle. From inside, it is 0 towards the centre and `Infinity` away. */
export function entryIntoCircle(from: Point, heading: Point, centre: Point, radius: number): number {
  const dx = centre.x - from.x;
  const dy = centre.y - from.y;
  const ahead = dx * heading.x + dy * heading.y;
  const aside = Math.abs(dx * heading.y - dy * heading.x);
  if (ahead <= SLACK || aside >= radius - SLACK) return Infinity;
  return Math.max(ahead - Math.sqrt(radius * radius - aside * aside), 0);
}

/** How far `allowance` carries along a ray, when a unit of length in any of the `rough` boxes costs `cost`. */
export function reachThrough(from: Point, heading: Point, allowance: number, rough: readonly Box[], cost: number) {
  let travelled = 0;
  let left = allowance;
  for (;;) {
    let entry = Infinity;
    let exit = Infinity;
    for (let i = 0; i < rough.length; i++) {
      const box = rough[i];
      const boxEntry = Math.max(entryIntoBox(from, heading, box), travelled);
      if (boxEntry >= entry) continue;
      const boxExit = exitFromBox(from, heading, box);
      if (boxExit <= travelled) continue;
      entry = boxEntry;
      exit = boxExit;
    }
    if (entry - travelled >= left) return travelled + left;
    left -= entry - travelled;
    if ((exit - entry) * cost >= left) return entry + left / cost;
    left -= (exit - entry) * cost;
    travelled = exit;
  }
}

/** `Math.hypot` is slower, and may round differently from one machine to the next. */
function lengthOf(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}

/** Most rays plainly miss a box, to one side of it or with it at their back, and this shows it with no division. */
function passesWide(from: Point, heading: Point, box: Box): boolean {
  const dx = box.left + box.right - 2 * from.x;
  const dy = box.top + box.bottom - 2 * from.y;
  const size = box.right - box.left + box.bottom - box.top;
  return Math.abs(dx * heading.y - dy * heading.x) > size || dx * heading.x + dy * heading.y < -size;
}

function isBetween(value: number, low: number, high: number): boolean {
  return value > low + SLACK && value < high - SLACK;
}

function isToOneSide(a: number, b: number, low: number, high: number): boolean {
  return (a <= low + SLACK && b <= low + SLACK) || (a >= high - SLACK && b >= high - SLACK);
}

function entryIntoStrip(start: number, step: number, low: number, high: number): number {
  if (Math.abs(step) < SLACK) return isBetween(start, low, high) ? -Infinity : Infinity;
  return ((step > 0 ? low : high) - start) / step;
}

function exitFromStrip(start: number, step: number, low: number, high: number): number {
  return Math.abs(step) < SLACK ? Infinity : ((step > 0 ? high : low) - start) / step;
}
