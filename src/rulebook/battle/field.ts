import { type Box, boxAround, crossesBox, distance, isInside, type Point } from '../../boards/measured.ts';
import type { Dice } from '../../engine/dice.ts';

/** A piece of terrain. */
export interface Area extends Box {
  readonly name: string;
  readonly cover: boolean;
  readonly blocks: boolean;
  readonly slow: boolean;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export const BLOCKED = -1;
const OPEN = 0;
export const COVERED = 1;

const KINDS = [
  { name: 'ruin', cover: true, blocks: true, slow: false },
  { name: 'wood', cover: true, blocks: false, slow: true },
  { name: 'rubble', cover: true, blocks: false, slow: false },
];
const SQUARE_INCHES_A_PAIR = 576;
const MOST_PAIRS = 12;
const TRIES = 20;

/** The same place as the other side sees it: the table turned half way round. */
export function opposite({ x, y }: Point, { width, height }: Size): Point {
  return { x: width - x, y: height - y };
}

/** Pieces come in pairs that swap places when the table is turned round, so both sides face the same map. */
export function randomTerrain(size: Size, dice: Dice): Area[] {
  const { width, height } = size;
  const pairs = Math.min(Math.max(Math.round((width * height) / SQUARE_INCHES_A_PAIR), 3), MOST_PAIRS);
  const scale = Math.min(1, Math.min(width, height) / 40);
  const areas: Area[] = [];
  for (let pair = 0; pair < pairs; pair++) {
    const { name, cover, blocks, slow } = KINDS[pair % KINDS.length];
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const [across, down] = [(3 + dice.roll(5)) * scale, (3 + dice.roll(4)) * scale];
      const x = between(across / 2, width - across / 2, dice);
      const centre = { x, y: between(height / 8 + down / 2, height - height / 8 - down / 2, dice) };
      const boxes = [boxAround(centre, across, down), boxAround(opposite(centre, size), across, down)];
      if (overlap(boxes[0], boxes[1]) || areas.some((area) => overlap(area, boxes[0]))) continue;
      for (const { left, top, right, bottom } of boxes)
        areas.push({ left, top, right, bottom, name, cover, blocks, slow });
      break;
    }
  }
  return areas;
}

/**
 * Opposite pairs outside the deployment zones, and an odd one at the centre. Read backwards, the list is what the
 * other side sees.
 */
export function randomObjectives(count: number, size: Size, isInZone: (point: Point) => boolean, dice: Dice): Point[] {
  const { width, height } = size;
  const placed: Point[] = count % 2 === 1 ? [{ x: width / 2, y: height / 2 }] : [];
  const apart = Math.sqrt((width * height) / (count + 1)) / 2;
  while (placed.length < count) {
    let best = { x: width / 4, y: height / 2 };
    let most = -1;
    for (let attempt = 0; attempt < 2 * TRIES && most < apart; attempt++) {
      const point = {
        x: between(width / 8, width - width / 8, dice),
        y: between(height / 8, height - height / 8, dice),
      };
      const twin = opposite(point, size);
      if (isInZone(point) || isInZone(twin)) continue;
      const room = Math.min(distance(point, twin), ...placed.map((other) => distance(point, other)));
      if (room > most) [best, most] = [point, room];
    }
    placed.unshift(best);
    placed.push(opposite(best, size));
  }
  return placed;
}

/** `BLOCKED`, `OPEN` or `COVERED`. A unit sees out of a piece and into one, but not through one that blocks sight. */
export function sight(areas: readonly Area[], from: Point, to: Point): number {
  const left = Math.min(from.x, to.x);
  const right = Math.max(from.x, to.x);
  const top = Math.min(from.y, to.y);
  const bottom = Math.max(from.y, to.y);
  let view = OPEN;
  for (let i = 0; i < areas.length; i++) {
    const area = areas[i];
    if (area.left > right || area.right < left || area.top > bottom || area.bottom < top) continue;
    if (!crossesBox(from, to, area)) continue;
    const holdsTarget = isInside(to, area);
    if (!holdsTarget && isInside(from, area)) continue;
    if (area.blocks && !holdsTarget) return BLOCKED;
    if (area.cover) view = COVERED;
  }
  return view;
}

function between(low: number, high: number, dice: Dice): number {
  return low + ((high - low) * (dice.roll(101) - 1)) / 100;
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right + 1 && b.left < a.right + 1 && a.top < b.bottom + 1 && b.top < a.bottom + 1;
}
