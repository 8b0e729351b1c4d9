import type { Box, Point } from '../../boards/measured.ts';
import type { Area } from './field.ts';

/** What is being decided. An activation is an order, then a place if it moves, then a target if it attacks. */
export type Stage = 'deploy' | 'order' | 'place' | 'target' | 'over';

export const NOBODY = -1;
export const NO_ORDER = -1;

export interface Unit {
  /** Its index in the state's units and in the tables' roster. */
  readonly id: number;
  readonly side: number;
  readonly radius: number;
  x: number;
  y: number;
  /** Deployed, and not yet destroyed. */
  onTable: boolean;
  models: number;
  woundsLeft: number;
  /** It has acted in this phase, or has no part in it. */
  done: boolean;
  /** It has moved in this round. */
  moved: boolean;
  /** Its latest order in this round. */
  order: number;
  /** The phases that it has yet to miss. */
  shaken: number;
  /** Where a formula sets the order of play, the highest acts first. */
  rank: number;
}

export interface State {
  stage: Stage;
  /** The side that decides. */
  side: number;
  round: number;
  phase: number;
  /** The side that starts each phase of this round. */
  first: number;
  finishedFirst: number;
  /** Where a whole army plays through its phases before the other does, that side. Otherwise `NOBODY`. */
  playing: number;
  /** The unit being deployed or activated. */
  active: number;
  /** The inches that it may move. */
  allowance: number;
  readonly points: number[];
  readonly units: Unit[];
  readonly areas: Area[];
  /** The areas that slow movement. */
  readonly rough: Box[];
  readonly objectives: Point[];
}

/** Units this near are in contact. */
export const CONTACT = 0.1;

/** From the edge of `unit`, were it at `at`, to the edge of `other`. */
export function gapAt(at: Point, unit: Unit, other: Unit): number {
  const dx = at.x - other.x;
  const dy = at.y - other.y;
  return Math.max(Math.sqrt(dx * dx + dy * dy) - unit.radius - other.radius, 0);
}

export function isEnemy(unit: Unit, other: Unit): boolean {
  return other.onTable && other.side !== unit.side;
}

export function isEngaged({ units }: State, unit: Unit, at: Point): boolean {
  for (let i = 0; i < units.length; i++) {
    if (isEnemy(unit, units[i]) && gapAt(at, unit, units[i]) <= CONTACT) return true;
  }
  return false;
}

/** How much further `unit` must go from `at` to count at an objective: 0 or less if it does. */
export function shortOf(objective: Point, unit: Unit, at: Point, holdRange: number): number {
  const dx = at.x - objective.x;
  const dy = at.y - objective.y;
  return Math.sqrt(dx * dx + dy * dy) - unit.radius - holdRange;
}

/** The side with the most models within range, or `NOBODY`. */
export function holderOf({ units }: State, objective: Point, holdRange: number): number {
  let lead = 0;
  for (const unit of units) {
    if (unit.onTable && shortOf(objective, unit, unit, holdRange) <= 0)
      lead += unit.side === 0 ? unit.models : -unit.models;
  }
  if (lead === 0) return NOBODY;
  return lead > 0 ? 0 : 1;
}

export function hasUnits({ units }: State, side: number): boolean {
  for (let i = 0; i < units.length; i++) if (units[i].side === side && units[i].models > 0) return true;
  return false;
}
