import { OFF_BOARD, turned } from '../../boards/index.ts';

export const SHIP_DICE = 6;
export const FACES = 6;
/** The most dice that a system holds. */
export const SLOTS = 3;

/** Where a die can be. The three systems come first, in the order in which they take damage. */
export const PLACES = ['Shields', 'Speed', 'Firepower', 'the reactor'] as const;
export const SHIELDS = 0;
export const SPEED = 1;
export const FIREPOWER = 2;
export const REACTOR = 3;
export const SYSTEMS = [SHIELDS, SPEED, FIREPOWER];

export interface Die {
  /** Its index in `ship.dice`. */
  readonly id: number;
  place: number;
  /** 0 in the reactor, unless it has just been rolled and is waiting for a slot. */
  value: number;
  /** Flown or fired since its owner's turn began. */
  used: boolean;
  /** Its rotation is spent. */
  rotated: boolean;
}

export interface Ship {
  readonly side: number;
  readonly group: number;
  readonly dice: readonly Die[];
  /** `OFF_BOARD` until it spawns, and once it is destroyed. */
  cell: number;
  heading: number;
  /** It has yet to take a turn. */
  fresh: boolean;
}

/** Some of one ship's dice: a bit for each, by its id. */
export type DiceSet = number;
export const only = (die: Die): DiceSet => 1 << die.id;
export const includes = (set: DiceSet, die: Die): boolean => (set & only(die)) !== 0;

export function newShip(side: number, group: number): Ship {
  const dice: Die[] = [];
  for (let id = 0; id < SHIP_DICE; id++) dice.push({ id, place: REACTOR, value: 0, used: false, rotated: false });
  return { side, group, dice, cell: OFF_BOARD, heading: 0, fresh: true };
}

export const inPlay = (ship: Ship): boolean => ship.cell !== OFF_BOARD;
export const areEnemies = (ship: Ship, other: Ship): boolean => ship.group !== other.group;

export function countIn(ship: Ship, place: number): number {
  let count = 0;
  for (const die of ship.dice) if (die.place === place) count++;
  return count;
}

export function pipsIn(ship: Ship, system: number): number {
  let pips = 0;
  for (const die of ship.dice) if (die.place === system) pips += die.value;
  return pips;
}

export function pipsOf(ship: Ship): number {
  let pips = 0;
  for (const die of ship.dice) pips += die.value;
  return pips;
}

export function pipsOn(ship: Ship, set: DiceSet): number {
  let pips = 0;
  for (const die of ship.dice) if (includes(set, die)) pips += die.value;
  return pips;
}

export function unusedIn(ship: Ship, system: number): DiceSet {
  let unused = 0;
  for (const die of ship.dice) if (die.place === system && !die.used) unused |= only(die);
  return unused;
}

export function sizeOf(set: DiceSet): number {
  let size = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) size++;
  return size;
}

/** Among equals it is the most spent: a used die before an unused one, then a rotated one. */
export function lowestIn(ship: Ship, system: number): Die | undefined {
  let lowest: Die | undefined;
  for (const die of ship.dice) if (die.place === system && (!lowest || goesBefore(die, lowest))) lowest = die;
  return lowest;
}

/** A system's dice, in the order in which damage takes them. They are so few that inserting beats `sort`. */
export function inDamageOrder(ship: Ship, system: number): Die[] {
  const dice: Die[] = [];
  for (const die of ship.dice) {
    if (die.place !== system) continue;
    let place = dice.length;
    for (; place > 0 && goesBefore(die, dice[place - 1]); place--) dice[place] = dice[place - 1];
    dice[place] = die;
  }
  return dice;
}

function goesBefore(die: Die, other: Die): boolean {
  if (die.value !== other.value) return die.value < other.value;
  if (die.used !== other.used) return die.used;
  return die.rotated !== other.rotated ? die.rotated : die.id < other.id;
}

/** Like dice make one choice between them. This says whether `die` is the one of `set` that stands for its kind. */
export function leadsItsKind(ship: Ship, set: DiceSet, die: Die): boolean {
  if (!includes(set, die)) return false;
  for (const other of ship.dice) {
    const alike = other.place === die.place && other.value === die.value;
    if (alike && includes(set, other) && goesBefore(other, die)) return false;
  }
  return true;
}

export function clearMarks(die: Die): void {
  die.used = false;
  die.rotated = false;
}

export function toReactor(die: Die): void {
  die.place = REACTOR;
  die.value = 0;
  clearMarks(die);
}

/** Gives the number of pips that the die had to lose. */
export function turnDown(die: Die, pips: number): number {
  const lost = Math.min(pips, die.value);
  die.value -= lost;
  if (die.value === 0) toReactor(die);
  return lost;
}

const canRotate = (die: Die): boolean => die.place === SPEED && !die.rotated;

export function rotationsOf(ship: Ship): number {
  let rotations = 0;
  for (const die of ship.dice) if (canRotate(die)) rotations++;
  return rotations;
}

/** Marks the lowest unrotated Speed die, which damage would take first. */
export function spendRotation(ship: Ship): void {
  let lowest: Die | undefined;
  for (const die of ship.dice) if (canRotate(die) && (!lowest || goesBefore(die, lowest))) lowest = die;
  if (lowest) lowest.rotated = true;
}

export function rotate(ship: Ship, turn: number): void {
  spendRotation(ship);
  ship.heading = turned(ship.heading, turn);
}
