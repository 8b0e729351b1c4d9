import type * as engine from '../../engine/index.ts';
import { type Geometry, geometryOf } from './geometry.ts';
import type { metrics } from './metrics.ts';
import { type Odds, oddsOf } from './odds.ts';
import { type Params, type params, SIDES } from './params.ts';
import { MAX_UNITS } from './zone.ts';

export type Attack = 'cannon' | 'slice' | 'collision' | 'collateral';

/** All that never changes about one unit. */
export interface Card {
  /** Its row of `units`. */
  readonly name: string;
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
  return { name, side, position, endurance, move, maxDamage, air, stream: side * MAX_UNITS + position, subjects };
}
