import {
  type Box,
  distance,
  entryIntoBox,
  entryIntoCircle,
  exitFromBox,
  headingTo,
  isWithin,
  type Point,
  pointAlong,
  reachThrough,
  TOLERANCE,
} from '../../boards/index.ts';
import { BUILDINGS, CENTRE, FIELD, FIGURE_RADIUS, FORESTS, quarterTurns, SLUDGE } from './field.ts';
import { type Figure, figureOf, figuresBesides, type State, statsOf } from './state.ts';
import type { Rules } from './tables.ts';
import { isFree } from './terrain.ts';

// A course names a straight move: each heading in full, each by half, then one at each figure by its id.
const HEADINGS = [quarterTurns(1, 0), quarterTurns(1, 1), quarterTurns(2, 1), quarterTurns(1, 2)]
  .flat()
  .map((point) => headingTo(CENTRE, point));
/** The first headings: along the axes and the diagonals. */
const MAIN_HEADINGS = 8;
const FIRST_HALF = HEADINGS.length;
const FIRST_APPROACH = 2 * HEADINGS.length;

/** How far short of an obstacle a move stops. */
const CLEARANCE = 0.1;
/** How far short of a figure a move straight at it stops. */
const APPROACH_GAP = 1.5;

export interface Move {
  readonly course: number;
  readonly to: Point;
}

/** What lies near enough to a mover to change its move. */
interface Surroundings {
  readonly from: Point;
  readonly allowance: number;
  readonly figures: readonly Figure[];
  readonly barriers: readonly Box[];
  readonly rough: readonly Box[];
  readonly roughCost: number;
  readonly flying: boolean;
}

/** Every move open to a figure, each to a different point. */
export function movesOf(state: State, mover: Figure, rules: Rules): Move[] {
  const halves = mover.type === 'combatant' || !rules.params.interlopers.fullMove;
  return movesAlong(HEADINGS.length, halves, state, mover, rules);
}

/** A few of `movesOf`, for a quick idea of where a figure could go. */
export function mainMovesOf(state: State, mover: Figure, rules: Rules): Move[] {
  return movesAlong(MAIN_HEADINGS, false, state, mover, rules);
}

function movesAlong(headings: number, halves: boolean, state: State, mover: Figure, rules: Rules): Move[] {
  const near = surroundingsOf(state, mover, rules);
  const moves: Move[] = [];
  const offer = (course: number, heading: Point, length: number) => {
    if (length <= TOLERANCE) return;
    const to = pointAlong(near.from, heading, length);
    if (near.flying && !isFree(state, to, near.figures)) return;
    if (course >= FIRST_APPROACH && moves.some((move) => isWithin(move.to, to, 0))) return;
    moves.push({ course, to });
  };

  for (let course = 0; course < headings; course++) {
    const heading = HEADINGS[course];
    const room = roomAhead(near, heading);
    if (room <= TOLERANCE) continue;
    offer(course, heading, Math.min(room, reachOf(near, heading, 1)));
    const half = halves ? reachOf(near, heading, 0.5) : Infinity;
    if (half < room - TOLERANCE) offer(FIRST_HALF + course, heading, half);
  }
  for (const target of figuresBesides(state, mover)) {
    if (mover.type !== 'combatant' && target.type !== 'combatant') continue;
    const heading = headingTo(near.from, target.at);
    offer(FIRST_APPROACH + target.id, heading, approachLength(near, heading, target));
  }
  return moves;
}

/** Where one of the figure's `movesOf` ends. */
export function destinationOf(state: State, mover: Figure, course: number, rules: Rules): Point {
  const near = surroundingsOf(state, mover, rules);
  if (course >= FIRST_APPROACH) {
    const target = figureOf(state, course - FIRST_APPROACH);
    const heading = headingTo(near.from, target.at);
    return pointAlong(near.from, heading, approachLength(near, heading, target));
  }
  const heading = HEADINGS[course % HEADINGS.length];
  const reach = reachOf(near, heading, course < FIRST_HALF ? 1 : 0.5);
  return pointAlong(near.from, heading, Math.min(roomAhead(near, heading), reach));
}

function surroundingsOf(state: State, mover: Figure, rules: Rules): Surroundings {
  const { params } = rules;
  const from = mover.at;
  const allowance = mover.type === 'combatant' ? statsOf(mover, rules).distance : params.interlopers.move;
  const reach = allowance + CLEARANCE;
  const figures = figuresBesides(state, mover).filter(({ at }) => isWithin(from, at, reach + FIGURE_RADIUS));
  const flying = mover.type === 'aerial';
  const barriers: Box[] = [];
  const rough: Box[] = [];
  if (!flying) {
    for (const forest of FORESTS.indicesNear(from, reach)) rough.push(FORESTS.boxes[forest]);
    for (const building of BUILDINGS.indicesNear(from, reach)) {
      (state.sections[building] > 0 ? barriers : rough).push(BUILDINGS.boxes[building]);
    }
  }
  if (mover.type === 'ground') for (const pool of SLUDGE.indicesNear(from, reach)) barriers.push(SLUDGE.boxes[pool]);
  return { from, allowance, figures, barriers, rough, roughCost: params.roughCost, flying };
}

/** The longest move that stops short of everything in its way. */
function roomAhead({ from, figures, barriers, flying }: Surroundings, heading: Point): number {
  let room = exitFromBox(from, heading, FIELD);
  if (flying) return room - CLEARANCE;
  for (const box of barriers) room = Math.min(room, entryIntoBox(from, heading, box));
  for (const { at } of figures) room = Math.min(room, entryIntoCircle(from, heading, at, FIGURE_RADIUS));
  return room - CLEARANCE;
}

function reachOf({ from, allowance, rough, roughCost }: Surroundings, heading: Point, share: number): number {
  return rough.length === 0 ? allowance * share : reachThrough(from, heading, allowance * share, rough, roughCost);
}

function approachLength(near: Surroundings, heading: Point, target: Figure): number {
  return Math.min(roomAhead(near, heading), reachOf(near, heading, 1), distance(near.from, target.at) - APPROACH_GAP);
}
