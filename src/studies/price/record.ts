// Records of the first release lack all that is optional here, and must still give their report.

import type { Scalar } from '../../engine/params.ts';
import type { Bounds, Figure } from '../../findings/rows.ts';
import type { ListTerms } from '../common/list-source.ts';

export interface PriceStudy extends ListTerms {
  kind: 'price';
  /** The path of the table that the forces draw on. */
  table: string;
  budget: number;
  /** Empty if there is none. */
  anchor: string;
  /** For each term: the columns to multiply together. */
  formula?: string[][];
}

export interface PriceRow extends Bounds {
  /** The name of a unit or an upgrade. */
  unit: string;
  cost: number;
  price: number | null;
  status: 'anchor' | 'priced' | 'undetermined';
  kind?: 'unit' | 'upgrade';
  faction?: string;
  /** Its cost in the points list. */
  print?: number;
}

/** Why a unit has no price. */
export type Doubt =
  'few games' | 'seldom fielded' | 'confounded' | 'no scale' | 'worthless' | 'first copy' | 'unfinished';

export interface UnitPrice extends PriceRow {
  /** The estimate, even where its interval holds 0 and so gives no price. */
  worth: number | null;
  print: number;
  doubt?: Doubt;
  /** Set when its cost is ruled out, even allowing for the number of units tested. */
  fault?: 'too dear' | 'too cheap';
  /** Set when each further copy is clearly worth more, or less, than the one before. */
  inNumbers?: 'gains' | 'fades';
  /** Where nearly all its worth is in the first copy. */
  copies?: { first: Figure; later: Figure };
  /** For an upgrade that is worth much more, or less, on one unit than on the others. */
  on?: { unit: string; there: Figure; elsewhere: Figure }[];
}

/** Two units that are worth more, or less, in one army than apart. */
export interface Partnership {
  units: [string, string];
  /** In points, for each pair of them. */
  extra: Figure;
}

/** Fresh random armies of equal points, by one table. */
export interface Trial {
  /** How far from even an army's true score lies, as a root mean square. */
  lopsidedness: Figure;
  /** The score of whichever army the other table calls the better bargain. Missing where the tables hardly differ. */
  bargain?: Figure;
  /** What these armies cost by the other table, on average, for each point that they cost by this one. */
  exchangeRate: number;
  pairings: number;
  games: number;
  /** The score of each faction's armies, or of all armies where one force plays alone. */
  scores?: [faction: string, score: Figure][];
}

export interface Confirmation {
  before?: Trial;
  after?: Trial;
  /** An `unchanged` table is tried once, as `after`. */
  verdict: 'more even' | 'less even' | 'undecided' | 'unchanged';
}

export interface StrongestArmy {
  counts: [unit: string, count: number][];
  /** By the table that it was bought from. */
  cost: number;
  /** Against random armies of equal points that had no part in choosing it. */
  score: Figure;
  opponents: number;
  /** How many armies it was chosen from. */
  candidates: number;
}

/** A `max` that was tried on what the strongest army relies on. */
export interface Limit {
  unit: string;
  max: number;
  strongest: StrongestArmy;
}

export interface FormulaRow extends Bounds {
  /** A stat, or `base` for what every unit pays. */
  term: string;
  points: number;
}

export interface Formula {
  terms: FormulaRow[];
  /** Each unit's price, and what the formula makes of it when fitted on the other units alone. */
  units: { unit: string; price: number; predicted: number }[];
  /** The mean size of those misses in points, and of the misses from guessing the other units' mean price. */
  miss: number;
  missOfMean: number;
}

/** One of the game's tables, whole, with the costs to print. Its first row holds the headings. */
export type Sheet = Scalar[][];

export interface PriceRecord {
  kind: 'price';
  table: string;
  column: string;
  budget: number;
  /** Empty if there is none. The units' costs then keep their total. */
  anchor: string;
  units: UnitPrice[];
  search: { rounds: number; pairings: number; games: number; hunts?: number };
  /** The first seat's score between equal armies. */
  firstSeat?: number;
  /** What a sum of prices fails to predict of a pairing's true score, as a root mean square. */
  misfit?: Figure;
  /** Missing when no unit has a price. */
  confirmation?: Confirmation;
  /** At the new prices, and at the old costs. */
  strongest?: StrongestArmy;
  strongestBefore?: StrongestArmy;
  limit?: Limit;
  /** How the armies sat, if they did not swap seats. */
  seating?: 'alone' | 'fixed';
  partnerships?: Partnership[];
  /** Or why there is none. */
  formula?: Formula | string;
  /** The path of the table of upgrades, and its column of costs. */
  upgrades?: [table: string, column: string];
  sheets?: { units: Sheet; upgrades?: Sheet };
}

/** Whether the games said enough for there to be a new table. */
export function hasPrices({ units }: Pick<PriceRecord, 'units'>): boolean {
  return units.some(({ status, doubt }) => status === 'priced' || doubt === 'worthless' || doubt === 'first copy');
}

/** A table that fresh games found worse than the old one is never offered. */
export function isOffered(record: PriceRecord): boolean {
  return hasPrices(record) && record.confirmation?.verdict !== 'less even';
}
