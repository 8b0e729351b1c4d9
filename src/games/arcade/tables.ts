import type * as engine from '../../engine/index.ts';
import { metric } from '../../engine/index.ts';
import { type Geometry, geometryOf } from './geometry.ts';
import { type Params, type params, SIDES } from './params.ts';
import { MAX_UNITS } from './zone.ts';

export const metrics = {
  damage: metric('Enemy endurance removed by an attack; a miss is 0'),
  overkill: metric('Damage beyond what a destroyed enemy had left'),
  selfDamage: metric("Endurance lost to a side's own collisions and collateral damage"),
  rounds: metric('Rounds played'),
  losses: metric('Units lost'),
  repaired: metric('Endurance repaired'),
  shotRange: metric('Range of a shot'),
  floorDestroyed: metric('Destroyed Floor cards laid'),
};

/** The exact odds of one shot. Both lists are indexed by an amount of damage, from 0 to the die's highest face. */
export interface ShotOdds {
  /** The chance of at least this much damage. */
  readonly atLeast: readonly number[];
  /** The mean damage, were it capped at this much. */
  readonly meanUpTo: readonly number[];
}

/** Each list is indexed by range. */
export interface Odds {
  readonly unlocked: readonly ShotOdds[];
  readonly locked: readonly ShotOdds[];
}

function oddsOf(params: Params): Odds {
  const byRange = (locked: boolean) =>
    Array.from({ length: params.range + 1 }, (_, range) => shotOdds(range, locked, params));
  return { unlocked: byRange(false), locked: byRange(true) };
}

/** The mean damage of a shot that can remove no more than `cap`. */
export function meanDamage({ meanUpTo }: ShotOdds, cap: number): number {
  return meanUpTo[Math.min(cap, meanUpTo.length - 1)];
}

function shotOdds(range: number, locked: boolean, { dieFaces, missOn }: Params): ShotOdds {
  const atLeast = [1];
  const meanUpTo = [0];
  for (let damage = 1; damage <= dieFaces; damage++) {
    const low = Math.max(damage - 1, missOn) / dieFaces;
    const noneLow = (1 - low) ** range;
    // A lock forgives one low die among range + 1.
    atLeast.push(locked ? noneLow * (1 + range * low) : noneLow);
    meanUpTo.push(meanUpTo[damage - 1] + atLeast[damage]);
  }
  return { atLeast, meanUpTo };
}

export type Attack = 'cannon' | 'slice' | 'collision' | 'collateral';

/** All that never changes about one unit. */
export interface Card {
  /** Its row of `units`. */
  readonly name: string;
  /** What a replay calls it, as in "tank 2". */
  readonly label: string;
  readonly side: number;
  /** Its place in its side's row of cards, from 0. */
  readonly position: number;
  readonly endurance: number;
  readonly move: number;
  readonly maxDamage: number;
  readonly air: boolean;
  /** Names its dice. It ignores the other force's size, so that variants roll alike. */
  readonly stream: number;
  /** What metrics call its attacks. */
  readonly subjects: Readonly<Record<Attack, string>>;
}

export interface Tables {
  /** By unit id: green's cards, then orange's. */
  readonly cards: readonly Card[];
  /** By side: its unit ids, in card order. */
  readonly rows: readonly (readonly number[])[];
  readonly geometry: Geometry;
  readonly odds: Odds;
}

export type Rules = engine.Rules<typeof params, Tables>;
export type Play = engine.Play<typeof params, Tables, typeof metrics>;
export type Seat = engine.Seat<typeof params, Tables>;

export function prepare(params: Params): Tables {
  const cards = SIDES.flatMap((colour, side) =>
    params[colour].map((name, position) => cardFor(name, side, position, params)),
  );
  const rows = SIDES.map((_, side) => cards.flatMap((card, id) => (card.side === side ? [id] : [])));
  return { cards, rows, geometry: geometryOf(params), odds: oddsOf(params) };
}

function cardFor(name: string, side: number, position: number, params: Params): Card {
  const { endurance, move, maxDamage, air } = params.units[name];
  const subjects = {
    cannon: `${name}.cannon`,
    slice: `${name}.slice`,
    collision: `${name}.collision`,
    collateral: `${name}.collateral`,
  };
  const label = `${name} ${position + 1}`;
  return {
    name,
    label,
    side,
    position,
    endurance,
    move,
    maxDamage,
    air,
    stream: side * MAX_UNITS + position,
    subjects,
  };
}
