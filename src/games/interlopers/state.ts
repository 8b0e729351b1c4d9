import { isWithin, type Point } from '../../boards/index.ts';
import { SIDES } from './params.ts';
import type { Rules, Stats } from './tables.ts';

export const NOBODY = -1;

export interface Combatant {
  readonly type: 'combatant';
  /** Its side. */
  readonly id: number;
  readonly at: Point;
  /** False once it is knocked out. */
  fielded: boolean;
  wounds: number;
  power: number;
  score: number;
}

export interface Interloper {
  readonly type: 'ground' | 'aerial';
  /** Interlopers are numbered on from the last combatant. */
  readonly id: number;
  readonly at: Point;
  fielded: boolean;
  /** It has been steered this round. */
  moved: boolean;
  /** The side that may bring it back, or `NOBODY`. */
  holder: number;
}

export type Figure = Combatant | Interloper;

/** The phases that hold a decision. Interloper combat and recovery have none. */
export type Phase = 'pick' | 'steer' | 'move' | 'ranged' | 'close' | 'place' | 'over';

export interface State {
  combatants: Combatant[];
  interlopers: Interloper[];
  /** By building: the sections still standing. */
  sections: number[];
  round: number;
  /** This round's order of sides, the fallen included. */
  initiative: number[];
  /** The place in `initiative` of the side that is taking its turn, or placing. */
  turn: number;
  phase: Phase;
  /** The id of the interloper being steered. */
  picked: number;
  strikesLeft: number;
  shockUsed: boolean;
}

export const activeCombatant = (state: State): Combatant => state.combatants[state.initiative[state.turn]];
export const statsOf = ({ id }: Combatant, { tables }: Rules): Stats => tables.stats[id];
export const isRival = (other: Combatant, own: Figure): boolean => other.fielded && other !== own;

export const interloperOf = (state: State, id: number): Interloper => state.interlopers[id - state.combatants.length];

export const numberOf = (state: State, interloper: Figure): number => interloper.id - state.combatants.length + 1;

export function nameOf(state: State, figure: Figure): string {
  return figure.type === 'combatant' ? SIDES[figure.id] : `${figure.type} interloper ${numberOf(state, figure)}`;
}

export function figureOf(state: State, id: number): Figure {
  return id < state.combatants.length ? state.combatants[id] : interloperOf(state, id);
}

/** All that are on the field, but for `own`. */
export function figuresBesides(state: State, own?: Figure): Figure[] {
  const figures: Figure[] = [];
  for (const combatant of state.combatants) if (combatant.fielded && combatant !== own) figures.push(combatant);
  for (const interloper of state.interlopers) if (interloper.fielded && interloper !== own) figures.push(interloper);
  return figures;
}

/** The others on the field that are within `reach` of a figure. */
export function figuresNear(state: State, own: Figure, reach: number): Figure[] {
  const figures: Figure[] = [];
  for (const other of state.combatants)
    if (isRival(other, own) && isWithin(own.at, other.at, reach)) figures.push(other);
  for (const other of state.interlopers) {
    if (other.fielded && other !== own && isWithin(own.at, other.at, reach)) figures.push(other);
  }
  return figures;
}

/** A bit for each building that has fallen. */
export function rubbleOf({ sections }: State): number {
  let rubble = 0;
  for (let building = 0; building < sections.length; building++) if (sections[building] === 0) rubble |= 1 << building;
  return rubble;
}

export function put({ at }: Figure, { x, y }: Point): void {
  at.x = x;
  at.y = y;
}

export function survivorCount(state: State): number {
  let count = 0;
  for (const combatant of state.combatants) if (combatant.fielded) count++;
  return count;
}

/** Whether a combatant's turn in this round is over. */
export const hasActed = (state: State, { id }: Combatant): boolean => state.initiative.indexOf(id) < state.turn;

/** The next side in initiative that is still standing. The last is followed by the first. */
export function sideAfter({ initiative, combatants }: State, side: number): number {
  const place = initiative.indexOf(side);
  for (let step = 1; step < initiative.length; step++) {
    const next = initiative[(place + step) % initiative.length];
    if (combatants[next].fielded) return next;
  }
  return side;
}

// An action is an integer: its kind in the lowest 3 bits, then 8 for what it acts on or with, then a point of entry.
const KINDS = ['pass', 'pick', 'steer', 'move', 'blast', 'shockwave', 'strike', 'place'] as const;

export type Kind = (typeof KINDS)[number];

const [PASS_CODE, PICK_CODE, STEER_CODE, MOVE_CODE, BLAST_CODE, SHOCKWAVE_CODE, STRIKE_CODE, PLACE_CODE] = KINDS.keys();
/** Above the id of any figure. */
const FIRST_BUILDING = 128;

export const PASS = PASS_CODE;
export const SHOCKWAVE = SHOCKWAVE_CODE;
export const pick = (interloper: number): number => PICK_CODE | (interloper << 3);
export const steerOn = (course: number): number => STEER_CODE | (course << 3);
export const moveOn = (course: number): number => MOVE_CODE | (course << 3);
export const blastAt = (figure: number): number => BLAST_CODE | (figure << 3);
export const strikeAt = (figure: number): number => STRIKE_CODE | (figure << 3);
export const strikeBuilding = (building: number): number => strikeAt(FIRST_BUILDING + building);
export const placeAt = (interloper: number, entry: number): number => PLACE_CODE | (interloper << 3) | (entry << 11);

export const kindOf = (action: number): Kind => KINDS[action & 7];
/** The id of the figure picked, attacked or placed. */
export const targetOf = (action: number): number => (action >> 3) & 255;
export const courseOf = (move: number): number => move >> 3;
export const isAtBuilding = (strike: number): boolean => targetOf(strike) >= FIRST_BUILDING;
export const buildingOf = (strike: number): number => targetOf(strike) - FIRST_BUILDING;
export const entryOf = (place: number): number => place >> 11;
