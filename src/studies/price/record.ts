import type { Bounds, Figure } from '../../findings/rows.ts';

export interface PriceRow extends Bounds {
  unit: string;
  cost: number;
  price: number | null;
  status: 'anchor' | 'priced' | 'undetermined';
}

/** Why a unit has no price. */
export type Doubt = 'few games' | 'seldom fielded' | 'confounded' | 'no scale' | 'worthless';

export interface UnitPrice extends PriceRow {
  /** The estimate, even where its interval holds 0 and so gives no price. */
  worth: number | null;
  /** Its cost in the rounded table. */
  print: number;
  doubt?: Doubt;
  /** Set when its cost is ruled out, even allowing for the number of units tested. */
  fault?: 'too dear' | 'too cheap';
  /** Set when each further copy is clearly worth more, or less, than the one before. */
  inNumbers?: 'gains' | 'fades';
}

/** Fresh random armies of equal points, by one table. */
export interface Trial {
  /** How far from ½ an army's true score lies, as a root mean square. */
  lopsidedness: Figure;
  /** The score of whichever army the other table calls the better bargain. Missing where the tables hardly differ. */
  bargain?: Figure;
  /** What these armies cost by the other table, on average, for each point that they cost by this one. */
  exchangeRate: number;
  pairings: number;
  games: number;
}

export interface Confirmation {
  before?: Trial;
  after?: Trial;
  /** An `unchanged` table is tried once, as `after`. */
  verdict: 'more even' | 'less even' | 'undecided' | 'unchanged';
}

export interface StrongestArmy {
  counts: [unit: string, count: number][];
  /** By the rounded table. */
  cost: number;
  /** Against random armies of equal points that had no part in choosing it. */
  score: Figure;
  opponents: number;
  /** How many armies it was chosen from. */
  candidates: number;
}

export interface PriceRecord {
  kind: 'price';
  table: string;
  column: string;
  budget: number;
  anchor: string;
  units: UnitPrice[];
  search: { rounds: number; pairings: number; games: number };
  /** The first seat's score between equal armies. */
  firstSeat?: number;
  /** What a sum of prices fails to predict of a pairing's true score, as a root mean square. */
  misfit?: Figure;
  /** Missing when no unit has a price. */
  confirmation?: Confirmation;
  strongest?: StrongestArmy;
}

/** Whether the games said enough for there to be a new table. */
export function hasPrices({ units }: Pick<PriceRecord, 'units'>): boolean {
  return units.some(({ status, doubt }) => status === 'priced' || doubt === 'worthless');
}
