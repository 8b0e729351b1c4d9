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
  touchesBox,
} from '../../boards/index.ts';
import { BUILDINGS, CENTRE, FIELD, FIGURE_RADIUS, FORESTS, quarterTurns, SLUDGE } from './field.ts';
import { Layout } from './layout.ts';
import { type Figure, figureOf, figuresNear, type State, statsOf } from './state.ts';
import type { Rules } from './tables.ts';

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
  /** What it cannot enter, or for a flier cannot land on. */
  readonly barriers: readonly Box[];
  readonly rough: readonly Box[];
  readonly roughCost: number;
  readonly flying: boolean;
  readonly isNearEdge: boolean;
}

/** The last answer of `movesOf`, since a script asks again for the moves that it was just offered. */
let last: { mover: Figure; type: Figure['type']; params: Rules['params']; moves: readonly Move[] } | undefined;
const lastLayout = new Layout();

/** Every move open to a figure, each to a different point. */
export function movesOf(state: State, mover: Figure, rules: Rules): readonly Move[] {
  const { params } = rules;
  const hasChanged = lastLayout.update(state);
  if (hasChanged || last?.mover !== mover || last.type !== mover.type || last.params !== params) {
    const halves = mover.type === 'combatant' || !params.interlopers.fullMove;
    last = { mover, type: mover.type, params, moves: movesAlong(HEADINGS.length, halves, state, mover, rules) };
  }
  return last.moves;
}

/** Where each of `movesOf` ends, by its course. */
export function destinationsOf(state: State, mover: Figure, rules: Rules): readonly Point[] {
  const destinations = new Array<Point>(FIRST_APPROACH + state.combatants.length + state.interlopers.length);
  for (const { course, to } of movesOf(state, mover, rules)) destinations[course] = to;
  return destinations;
}

/** A few of `movesOf`, for a quick idea of where a figure could go. */
export function mainMovesOf(state: State, mover: Figure, rules: Rules): Move[] {
  return movesAlong(MAIN_HEADINGS, false, state, mover, rules);
}

function movesAlong(headings: number, halves: boolean, state: State, mover: Figure, rules: Rules): Move[] {
  const near = surroundingsOf(state, mover, rules);
  const moves: Move[] = [];
  for (let course = 0; course < headings; course++) {
    const heading = HEADINGS[course];
    const room = roomAhead(near, heading);
    if (room <= TOLERANCE) continue;
    const fullStop = stopAfter(near, heading, Math.min(room, reachOf(near, heading, 1)));
    if (fullStop) moves.push({ course, to: fullStop });
    const half = halves ? reachOf(near, heading, 0.5) : Infinity;
    const halfStop = half < room - TOLERANCE && stopAfter(near, heading, half);
    if (halfStop) moves.push({ course: FIRST_HALF + course, to: halfStop });
  }
  for (const target of state.combatants) addApproach(moves, near, target);
  if (mover.type === 'combatant') for (const target of state.interlopers) addApproach(moves, near, target);
  return moves;
}

function addApproach(moves: Move[], near: Surroundings, target: Figure): void {
  if (!target.fielded || target.at === near.from) return;
  const heading = headingTo(near.from, target.at);
  const to = stopAfter(near, heading, approachLength(near, heading, target));
  if (to && !endsAt(moves, to)) moves.push({ course: FIRST_APPROACH + target.id, to });
}

function endsAt(moves: readonly Move[], point: Point): boolean {
  for (const { to } of moves) if (Math.abs(to.x - point.x) <= TOLERANCE && isWithin(to, point, 0)) return true;
  return false;
}

/** The end of a move, unless it goes nowhere or leaves a flier with no place to land. */
function stopAfter(near: Surroundings, heading: Point, length: number): Point | undefined {
  if (length <= TOLERANCE) return undefined;
  const to = pointAlong(near.from, heading, length);
  return !near.flying || canLand(near, to) ? to : undefined;
}

function canLand({ figures, barriers }: Surroundings, point: Point): boolean {
  for (const { at } of figures) if (isWithin(point, at, FIGURE_RADIUS)) return false;
  for (const box of barriers) if (touchesBox(point, box)) return false;
  return true;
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
  const figures = figuresNear(state, mover, reach + FIGURE_RADIUS);
  const flying = mover.type === 'aerial';
  const barriers: Box[] = [];
  const rough: Box[] = [];
  if (!flying) for (const forest of FORESTS.indicesNear(from, reach)) rough.push(FORESTS.boxes[forest]);
  for (const building of BUILDINGS.indicesNear(from, reach)) {
    if (state.sections[building] > 0) barriers.push(BUILDINGS.boxes[building]);
    else if (!flying) rough.push(BUILDINGS.boxes[building]);
  }
  if (mover.type !== 'combatant') for (const pool of SLUDGE.indicesNear(from, reach)) barriers.push(SLUDGE.boxes[pool]);
  const isNearEdge = Math.max(Math.abs(from.x), Math.abs(from.y)) + reach >= FIELD.right;
  return { from, allowance, figures, barriers, rough, roughCost: params.roughCost, flying, isNearEdge };
}

/** The longest move that stops short of everything in its way. */
function roomAhead({ from, figures, barriers, flying, isNearEdge }: Surroundings, heading: Point): number {
  let room = isNearEdge ? exitFromBox(from, heading, FIELD) : Infinity;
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
