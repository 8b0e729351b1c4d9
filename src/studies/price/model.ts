import { quantile } from 'simple-statistics';
import { type ClusteredFit, fitClusters, predictedShare } from '../../stats/clustered-logistic.ts';
import { ALPHA } from '../../stats/intervals.ts';
import { isClearOfZero } from '../../stats/ratio.ts';
import type { Duel } from './arena.ts';
import { type Army, costOf, type Market } from './market.ts';
import type { UnitPrice } from './record.ts';
import type { Pairing } from './recruiter.ts';

/** With fewer pairings than this for each term, and a few to spare, a fit cannot judge its own error. */
const PAIRINGS_PER_TERM = 3;
const SPARE_PAIRINGS = 10;
/** The change in a copy's worth, over the numbers usually fielded, that is worth telling. */
const NOTABLE_BEND = 0.25;

type Traits = (army: Army) => number[];

/** The log odds of a win, as a weighted sum of the differences between two armies' traits, plus the first seat's edge. */
export class Model {
  /** Its terms are the traits and then the seat. The first traits are always the counts of the units. */
  readonly fit: ClusteredFit;
  readonly duels: readonly Duel[];
  private readonly traits: Traits;

  private constructor(duels: readonly Duel[], traits: Traits) {
    this.duels = duels;
    this.traits = traits;
    this.fit = fitClusters(
      duels.map(({ armies: [army, other], firstSeat }) => [
        { terms: this.termsOf(army, other), share: firstSeat[0] },
        { terms: this.termsOf(other, army), share: firstSeat[1] },
      ]),
    );
  }

  /** `undefined` when the pairings are too few. */
  static of(duels: readonly Duel[], traits: Traits): Model | undefined {
    return duels.length < PAIRINGS_PER_TERM * traits([]).length + SPARE_PAIRINGS ? undefined : new Model(duels, traits);
  }

  /** The score of whoever sits first. */
  firstSeat(army: Army, other: Army): number {
    return predictedShare(this.fit.coefficients, this.termsOf(army, other));
  }

  /** The first army's, over both seatings. */
  score([army, other]: Pairing): number {
    return (this.firstSeat(army, other) + 1 - this.firstSeat(other, army)) / 2;
  }

  strength(army: Army): number {
    return this.traits(army).reduce((sum, trait, term) => sum + trait * this.fit.coefficients[term], 0);
  }

  private termsOf(first: Army, second: Army): number[] {
    const against = this.traits(second);
    return [...this.traits(first).map((trait, term) => trait - against[term]), 1];
  }
}

/** Every copy of a unit is worth the same, as a price list has it. */
export function straightModel(market: Market, duels: readonly Duel[]): Model | undefined {
  return Model.of(duels, (army) => market.countsOf(army));
}

/** Adds the pairs of like units, and the square of the whole, lest a game where size pays make every unit seem to gain. */
export function curvedModel(market: Market, straight: Model): Model | undefined {
  return Model.of(straight.duels, (army) => {
    const counts = market.countsOf(army);
    const pairs = counts.map((count) => (count * (count - 1)) / 2);
    return [...counts, ...pairs, costOf(army, straight.fit.coefficients) ** 2];
  });
}

export function worthInNumbers(market: Market, straight: Model, curved: Model, unit: number): UnitPrice['inNumbers'] {
  const units = market.costs.length;
  if (!isClearOfZero(curved.fit, units + unit, ALPHA / units)) return undefined;
  const counts = curved.duels.flatMap(({ armies }) => armies.map((army) => market.countsOf(army)[unit]));
  const many = quantile(counts.filter(Boolean), 0.9);
  const bend = curved.fit.coefficients[units + unit] * (many - 1);
  if (Math.abs(bend) < NOTABLE_BEND * Math.abs(straight.fit.coefficients[unit])) return undefined;
  return bend > 0 ? 'gains' : 'fades';
}
