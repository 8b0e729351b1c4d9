import { type Box, entryIntoBox, exitFromBox, type Point, reachThrough, touchesBox } from '../../boards/index.ts';
import { BUILDINGS, FIELD, FORESTS, SLUDGE } from './field.ts';
import { type Figure, rubbleOf, type State, statsOf } from './state.ts';
import type { Rules } from './tables.ts';

/** How far short of an obstacle a move stops. */
export const CLEARANCE = 0.1;

/** What the terrain alone does to a figure's moves from where it stands. */
export interface Footing {
  readonly from: Point;
  readonly type: Figure['type'];
  readonly allowance: number;
  readonly roughCost: number;
  readonly rubble: number;
  /** What it cannot enter, or for a flier cannot land on. */
  readonly barriers: readonly Box[];
  readonly rough: readonly Box[];
  readonly isNearEdge: boolean;
  /** By heading, as far as `survey` has gone: the results of `runAhead`, and of `reachOf` for a full move. */
  readonly runs: number[];
  readonly reaches: number[];
}

/** The last footing of each figure, by its id. Most figures stand still from one turn to the next. */
const footings: (Footing | undefined)[] = [];

export function footingOf(state: State, mover: Figure, rules: Rules): Footing {
  const { roughCost, interlopers } = rules.params;
  const { id, type, at } = mover;
  const allowance = mover.type === 'combatant' ? statsOf(mover, rules).distance : interlopers.move;
  const rubble = rubbleOf(state);
  const last = footings[id];
  const hasStayed = last !== undefined && last.from.x === at.x && last.from.y === at.y && last.type === type;
  if (hasStayed && last.allowance === allowance && last.roughCost === roughCost && last.rubble === rubble) return last;

  const from = { x: at.x, y: at.y };
  const reach = allowance + CLEARANCE;
  const flying = type === 'aerial';
  const barriers: Box[] = [];
  const rough: Box[] = [];
  if (!flying) for (const forest of FORESTS.indicesNear(from, reach)) rough.push(FORESTS.boxes[forest]);
  for (const building of BUILDINGS.indicesNear(from, reach)) {
    if (state.sections[building] > 0) barriers.push(BUILDINGS.boxes[building]);
    else if (!flying) rough.push(BUILDINGS.boxes[building]);
  }
  if (type !== 'combatant') for (const pool of SLUDGE.indicesNear(from, reach)) barriers.push(SLUDGE.boxes[pool]);
  const isNearEdge = Math.max(Math.abs(from.x), Math.abs(from.y)) + reach >= FIELD.right;
  footings[id] = { from, type, allowance, roughCost, rubble, barriers, rough, isNearEdge, runs: [], reaches: [] };
  return footings[id];
}

/** Measures those of the first `count` headings that are not yet known. Every call must give the same `headings`. */
export function survey(footing: Footing, headings: readonly Point[], count: number): void {
  const { runs, reaches } = footing;
  for (let next = runs.length; next < count; next++) {
    runs.push(runAhead(footing, headings[next]));
    reaches.push(reachOf(footing, headings[next], 1));
  }
}

/** The inches to the first barrier or the field's edge. */
export function runAhead({ from, type, barriers, isNearEdge }: Footing, heading: Point): number {
  let run = isNearEdge ? exitFromBox(from, heading, FIELD) : Infinity;
  if (type === 'aerial') return run;
  for (let i = 0; i < barriers.length; i++) run = Math.min(run, entryIntoBox(from, heading, barriers[i]));
  return run;
}

/** The inches that a share of the allowance carries, rough ground counted. */
export function reachOf({ from, allowance, rough, roughCost }: Footing, heading: Point, share: number): number {
  return rough.length === 0 ? allowance * share : reachThrough(from, heading, allowance * share, rough, roughCost);
}

export function isOnBarrier({ barriers }: Footing, point: Point): boolean {
  for (let i = 0; i < barriers.length; i++) if (touchesBox(point, barriers[i])) return true;
  return false;
}

/** Off the field. */
const NOWHERE = 1000;

/** A record of where the figures and buildings stood, to tell whether what was worked out from them still holds. */
export class Layout {
  private places = new Float64Array(0);
  private combatants = 0;
  private rubble = 0;

  /** Takes the record again, and tells whether it differs from the last. */
  update(state: State): boolean {
    const { combatants, interlopers } = state;
    const size = 2 * (combatants.length + interlopers.length);
    const rubble = rubbleOf(state);
    const isAlike = size === this.places.length && combatants.length === this.combatants && rubble === this.rubble;
    if (size !== this.places.length) this.places = new Float64Array(size);
    this.combatants = combatants.length;
    this.rubble = rubble;
    const combatantsMoved = this.note(combatants);
    const interlopersMoved = this.note(interlopers);
    return !isAlike || combatantsMoved || interlopersMoved;
  }

  private note(figures: readonly Figure[]): boolean {
    const { places } = this;
    let moved = false;
    for (let i = 0; i < figures.length; i++) {
      const { id, fielded, at } = figures[i];
      const x = fielded ? at.x : NOWHERE;
      moved ||= places[2 * id] !== x || places[2 * id + 1] !== at.y;
      places[2 * id] = x;
      places[2 * id + 1] = at.y;
    }
    return moved;
  }
}
