import {
  distance,
  entryIntoCircle,
  headingTo,
  isWithin,
  type Point,
  pointAlong,
  TOLERANCE,
} from '../../boards/index.ts';
import { CENTRE, FIGURE_RADIUS, quarterTurns } from './field.ts';
import { CLEARANCE, type Footing, footingOf, isOnBarrier, Layout, reachOf, runAhead, survey } from './footing.ts';
import { type Figure, figureOf, type State } from './state.ts';
import type { Rules } from './tables.ts';

// A course names a straight move: each heading in full, each by half, then one at each figure by its id.
const HEADINGS = [quarterTurns(1, 0), quarterTurns(1, 1), quarterTurns(2, 1), quarterTurns(1, 2)]
  .flat()
  .map((point) => headingTo(CENTRE, point));
/** The first headings: along the axes and the diagonals. */
const MAIN_HEADINGS = 8;
const FIRST_HALF = HEADINGS.length;
const FIRST_APPROACH = 2 * HEADINGS.length;

/** How far short of a figure a move straight at it stops. */
const APPROACH_GAP = 1.5;

export interface Move {
  readonly course: number;
  readonly to: Point;
}

/** What lies near enough to a mover to change its move. */
interface Surroundings {
  readonly footing: Footing;
  /** Where other figures stand. */
  readonly crowd: readonly Point[];
  readonly flying: boolean;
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
  const { footing } = near;
  survey(footing, HEADINGS, headings);
  const moves: Move[] = [];
  for (let course = 0; course < headings; course++) {
    const heading = HEADINGS[course];
    const room = roomAhead(near, heading, footing.runs[course]);
    if (room <= TOLERANCE) continue;
    const fullStop = stopAfter(near, heading, Math.min(room, footing.reaches[course]));
    if (fullStop) moves.push({ course, to: fullStop });
    if (!halves) continue;
    const half = reachOf(footing, heading, 0.5);
    const halfStop = half < room - TOLERANCE && stopAfter(near, heading, half);
    if (halfStop) moves.push({ course: FIRST_HALF + course, to: halfStop });
  }
  for (const target of state.combatants) if (target !== mover) addApproach(moves, near, target);
  if (mover.type === 'combatant') for (const target of state.interlopers) addApproach(moves, near, target);
  return moves;
}

function addApproach(moves: Move[], near: Surroundings, { id, at, fielded }: Figure): void {
  if (!fielded) return;
  const heading = headingTo(near.footing.from, at);
  const to = stopAfter(near, heading, approachLength(near, heading, at));
  if (to && !endsAt(moves, to)) moves.push({ course: FIRST_APPROACH + id, to });
}

function endsAt(moves: readonly Move[], point: Point): boolean {
  for (let i = 0; i < moves.length; i++) {
    const { to } = moves[i];
    if (Math.abs(to.x - point.x) <= TOLERANCE && isWithin(to, point, 0)) return true;
  }
  return false;
}

/** The end of a move, unless it goes nowhere or leaves a flier with no place to land. */
function stopAfter(near: Surroundings, heading: Point, length: number): Point | undefined {
  if (length <= TOLERANCE) return undefined;
  const to = pointAlong(near.footing.from, heading, length);
  return !near.flying || canLand(near, to) ? to : undefined;
}

function canLand({ footing, crowd }: Surroundings, point: Point): boolean {
  for (let i = 0; i < crowd.length; i++) if (isWithin(point, crowd[i], FIGURE_RADIUS)) return false;
  return !isOnBarrier(footing, point);
}

/** Where one of the figure's `movesOf` ends. */
export function destinationOf(state: State, mover: Figure, course: number, rules: Rules): Point {
  const near = surroundingsOf(state, mover, rules);
  if (course >= FIRST_APPROACH) {
    const { at } = figureOf(state, course - FIRST_APPROACH);
    const heading = headingTo(mover.at, at);
    return pointAlong(mover.at, heading, approachLength(near, heading, at));
  }
  const heading = HEADINGS[course % HEADINGS.length];
  return pointAlong(mover.at, heading, lengthAlong(near, heading, course < FIRST_HALF ? 1 : 0.5));
}

function surroundingsOf(state: State, mover: Figure, rules: Rules): Surroundings {
  const footing = footingOf(state, mover, rules);
  const reach = footing.allowance + CLEARANCE + FIGURE_RADIUS;
  const crowd: Point[] = [];
  addNear(crowd, state.combatants, mover.at, reach);
  addNear(crowd, state.interlopers, mover.at, reach);
  return { footing, crowd, flying: footing.type === 'aerial' };
}

function addNear(crowd: Point[], figures: readonly Figure[], from: Point, reach: number): void {
  for (let i = 0; i < figures.length; i++) {
    const { fielded, at } = figures[i];
    if (fielded && at !== from && isWithin(from, at, reach)) crowd.push(at);
  }
}

/** The longest move that stops short of everything in its way, where the terrain leaves `run` inches. */
function roomAhead({ footing, crowd, flying }: Surroundings, heading: Point, run: number): number {
  if (flying) return run - CLEARANCE;
  let room = run;
  for (let i = 0; i < crowd.length; i++) {
    room = Math.min(room, entryIntoCircle(footing.from, heading, crowd[i], FIGURE_RADIUS));
  }
  return room - CLEARANCE;
}

function lengthAlong(near: Surroundings, heading: Point, share: number): number {
  const { footing } = near;
  return Math.min(roomAhead(near, heading, runAhead(footing, heading)), reachOf(footing, heading, share));
}

function approachLength(near: Surroundings, heading: Point, target: Point): number {
  return Math.min(lengthAlong(near, heading, 1), distance(near.footing.from, target) - APPROACH_GAP);
}
