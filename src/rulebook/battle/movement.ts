import {
  distance,
  distanceToBox,
  entryIntoBox,
  exitFromBox,
  headingTo,
  type Point,
  pointAlong,
  reachThrough,
} from '../../boards/measured.ts';
import type { Size } from './field.ts';
import { gapAt, isEnemy, type State, type Unit } from './state.ts';

// A table has endless places, so a move is straight towards one of a few aims. In order, they are: stay; eight
// directions at full distance; the same at half; each objective; each area; each unit. Directions and objectives are
// counted as the mover's side sees them, so that neither end of the table is favoured.
export const STAY = 0;
export const HALF_MOVES = 9;
export const LANDMARKS = 17;

const SLANT = Math.SQRT1_2;
const DIRECTIONS: readonly Point[] = [
  { x: 0, y: 1 },
  { x: SLANT, y: SLANT },
  { x: -SLANT, y: SLANT },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: SLANT, y: -SLANT },
  { x: -SLANT, y: -SLANT },
  { x: 0, y: -1 },
];
const REVERSED = DIRECTIONS.map(({ x, y }) => ({ x: -x, y: -y }));
/** Only a charge ends nearer to an enemy than this. */
const KEEP_AWAY = 1;
const SLOW_COST = 2;
const HAIR = 1e-6;

/** The aim that leads towards the first unit. */
export function firstUnitAim({ objectives, areas }: State): number {
  return LANDMARKS + objectives.length + areas.length;
}

export function aimsOf(state: State, unit: Unit, allowance: number): number[] {
  const { objectives, areas, units } = state;
  const aims: number[] = [];
  const firstArea = LANDMARKS + objectives.length;
  for (let aim = 0; aim < firstArea; aim++) aims.push(aim);
  for (let i = 0; i < areas.length; i++) {
    if (areas[i].cover && distanceToBox(unit, areas[i]) < allowance) aims.push(firstArea + i);
  }
  for (let i = 0; i < units.length; i++) if (isEnemy(unit, units[i])) aims.push(firstArea + areas.length + i);
  return aims;
}

/** Where a move ends: at the aim, or where the allowance, the table or an enemy stops it, and never on a friend. */
export function destination(state: State, size: Size, unit: Unit, aim: number, allowance: number): Point {
  const from = { x: unit.x, y: unit.y };
  if (aim === STAY) return from;
  let heading: Point;
  let length = allowance;
  if (aim < LANDMARKS) {
    heading = (unit.side === 0 ? DIRECTIONS : REVERSED)[(aim - 1) % DIRECTIONS.length];
    if (aim >= HALF_MOVES) length /= 2;
  } else {
    const goal = landmark(state, unit, aim - LANDMARKS);
    length = Math.min(length, distance(from, goal));
    if (length < HAIR) return from;
    heading = headingTo(from, goal);
  }
  const { radius } = unit;
  const table = { left: radius, top: radius, right: size.width - radius, bottom: size.height - radius };
  length = Math.min(
    length,
    exitFromBox(from, heading, table),
    reachThrough(from, heading, allowance, state.rough, SLOW_COST),
  );

  length = clearLength(state.units, unit, from, heading, length);
  return length > HAIR ? pointAlong(from, heading, length) : from;
}

function clearLength(units: readonly Unit[], unit: Unit, from: Point, heading: Point, wanted: number): number {
  let length = wanted;
  for (let i = 0; i < units.length && length > HAIR; i++) {
    const other = units[i];
    if (!other.onTable || other === unit) continue;
    const dx = other.x - from.x;
    const dy = other.y - from.y;
    const isFriend = other.side === unit.side;
    const apart = unit.radius + other.radius + (isFriend ? 0 : KEEP_AWAY);
    const aside = dx * heading.y - dy * heading.x;
    if (Math.abs(aside) >= apart - HAIR) continue;
    const ahead = dx * heading.x + dy * heading.y;
    const half = Math.sqrt(apart * apart - aside * aside);
    const isClear = isFriend ? ahead + half <= length + HAIR : ahead <= HAIR;
    if (isClear || ahead - half >= length - HAIR) continue;
    // The shorter move may end on a friend that the longer one passed over.
    length = ahead - half;
    i = -1;
  }
  return length;
}

function landmark({ objectives, areas, units }: State, unit: Unit, index: number): Point {
  if (index < objectives.length) return objectives[unit.side === 0 ? index : objectives.length - 1 - index];
  if (index >= objectives.length + areas.length) {
    const { x, y } = units[index - objectives.length - areas.length];
    return { x, y };
  }
  const { left, top, right, bottom } = areas[index - objectives.length];
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** The move that a charge needs: the gap, with slow ground counted double. */
export function chargeNeed({ rough }: State, unit: Unit, target: Unit): number {
  const gap = gapAt(unit, unit, target);
  if (gap < HAIR) return 0;
  const from = { x: unit.x, y: unit.y };
  const heading = headingTo(from, { x: target.x, y: target.y });
  let need = gap;
  for (const box of rough) {
    const entry = entryIntoBox(from, heading, box);
    if (entry < gap) need += (SLOW_COST - 1) * (Math.min(exitFromBox(from, heading, box), gap) - entry);
  }
  return roundedUp(Math.min(need, SLOW_COST * gap));
}

/** The nearest free place that touches the target. With none free, units overlap. */
export function contactPlace({ units }: State, size: Size, unit: Unit, target: Unit): Point {
  const from = { x: unit.x, y: unit.y };
  if (gapAt(from, unit, target) < HAIR) return from;
  const centre = { x: target.x, y: target.y };
  const { x, y } = headingTo(centre, from);
  const { radius } = unit;
  for (const turn of DIRECTIONS) {
    const heading = { x: x * turn.y - y * turn.x, y: x * turn.x + y * turn.y };
    const place = pointAlong(centre, heading, radius + target.radius);
    const isOnTable = Math.min(place.x, place.y, size.width - place.x, size.height - place.y) >= radius;
    if (isOnTable && isFree(units, unit, place)) return place;
  }
  return pointAlong(centre, { x, y }, radius + target.radius);
}

export function isFree(units: readonly Unit[], unit: Unit, place: Point): boolean {
  for (const other of units) {
    if (other === unit || !other.onTable) continue;
    const dx = place.x - other.x;
    const dy = place.y - other.y;
    const apart = unit.radius + other.radius - HAIR;
    if (dx * dx + dy * dy < apart * apart) return false;
  }
  return true;
}

/** Distances are read to a tenth of an inch, so that a replay shows the very number that the rules used. */
export function roundedUp(inches: number): number {
  return Math.max(Math.ceil(inches * 10 - HAIR), 0) / 10;
}
