import type { Point } from '../../boards/measured.ts';
import type { Scenario } from '../model.ts';
import { opposite, type Size } from './field.ts';

/** A place to deploy. A unit stands with its front edge on the point, and its centre in the direction `back`. */
interface Slot extends Point {
  readonly back: Point;
}

export interface Zone {
  readonly slots: readonly Slot[];
  contains(point: Point): boolean;
}

/** Room for a squad of ten. */
const SPACING = 4.2;
const MOST_ROWS = 3;

export function zonesOf(deployment: Scenario['deployment'], size: Size): Zone[] {
  if (deployment === 'centre') {
    const [top, bottom] = facing(edge(size.height / 8, size), size);
    const edges = {
      slots: [...top.slots, ...bottom.slots],
      contains: (at: Point) => top.contains(at) || bottom.contains(at),
    };
    return [middle(size), edges];
  }
  if (deployment === 'corners') return facing(corner(size), size);
  return facing(edge(deployment === 'edges' ? size.height / 4 : deployment, size), size);
}

export function placeIn({ x, y, back }: Slot, radius: number, { width, height }: Size): Point {
  return {
    x: Math.min(Math.max(x + back.x * radius, radius), width - radius),
    y: Math.min(Math.max(y + back.y * radius, radius), height - radius),
  };
}

function facing(zone: Zone, size: Size): Zone[] {
  const slots = zone.slots.map((slot) => ({ ...opposite(slot, size), back: { x: -slot.back.x, y: -slot.back.y } }));
  return [zone, { slots, contains: (point) => zone.contains(opposite(point, size)) }];
}

function edge(depth: number, { width }: Size): Zone {
  const rows = Math.min(Math.max(Math.round(depth / SPACING), 1), MOST_ROWS);
  const slots = Array.from({ length: rows }, (_, row) => depth - (row * depth) / rows).flatMap((y) =>
    line({ x: 0, y }, { x: width, y }, { x: 0, y: -1 }),
  );
  return { slots, contains: ({ y }) => y < depth };
}

function corner({ width, height }: Size): Zone {
  const diagonal = Math.sqrt(width * width + height * height);
  const back = { x: -height / diagonal, y: -width / diagonal };
  const slots = [0.6, 0.45, 0.3].flatMap((share) =>
    line({ x: 0, y: share * height }, { x: share * width, y: 0 }, back),
  );
  return { slots, contains: ({ x, y }) => x / width + y / height < 0.6 };
}

/** It claims no ground, so objectives may lie in it. */
function middle({ width, height }: Size): Zone {
  const slots = [-1, 0, 1].flatMap((row) => {
    const y = height / 2 + (row * height) / 10;
    return line({ x: width / 4, y }, { x: (3 * width) / 4, y }, { x: 0, y: 0 });
  });
  return { slots, contains: () => false };
}

function line(from: Point, to: Point, back: Point): Slot[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const count = Math.min(Math.max(Math.floor(Math.sqrt(dx * dx + dy * dy) / SPACING), 3), 15);
  return Array.from({ length: count }, (_, i) => ({
    x: from.x + (dx * (i + 0.5)) / count,
    y: from.y + (dy * (i + 0.5)) / count,
    back,
  }));
}
