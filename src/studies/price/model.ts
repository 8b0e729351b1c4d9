// The log odds of a win, as a weighted sum of the differences between two armies.

import { median, quantile } from 'simple-statistics';
import { type Army, type Catalogue, costOf, countsOf } from '../../armies/catalogue.ts';
import { type Trait, traitDifferences, traitId, traitOf } from '../../armies/traits.ts';
import {
  type ClusteredFit,
  fitClusters,
  type Observation,
  predictedShare,
  residualOf,
  squared,
} from '../../stats/clustered-logistic.ts';
import { ALPHA, criticalValue } from '../../stats/intervals.ts';
import { isClearOfZero } from '../../stats/ratio.ts';
import type { Played } from '../common/list-games.ts';
import type { ListTerms, Pairing } from '../common/list-source.ts';

/** With fewer pairings than this for each term, and a few to spare, a fit cannot judge its own error. */
const PAIRINGS_PER_TERM = 3;
const SPARE_PAIRINGS = 10;
/** A departure from a plain sum is looked for only where this many pairings show it. */
const FEWEST_FOR_EXTRA = 20;
const MOST_EXTRAS = 6;
const MOST_SCREENED = 100;
/** The least departure that is worth allowing for, as a share of the worth of what it concerns. */
const NOTABLE = { count: 0, first: 0.3, copies: 0.3, together: 0.3, on: 0.5 };

/** A weighted sum of a fit's coefficients. */
export type Sum = [term: number, weight: number][];

/** Its terms are the items' counts, then the first seat, then the size of the armies, and then the extras. */
export class Model {
  readonly fit: ClusteredFit;
  readonly played: readonly Played[];
  /** Clear departures from a plain sum. Left out, they would spill into the prices of other units. */
  readonly extras: readonly Trait[];
  private readonly frame: Frame;
  /** By pairing and seating. */
  private readonly observations: Observation[][];

  private constructor(frame: Frame, played: readonly Played[], extras: readonly Trait[], start?: readonly number[]) {
    this.frame = frame;
    this.played = played;
    this.extras = extras;
    this.observations = played.map(({ armies, seatings }) => {
      const terms = this.termsOf(armies);
      return seatings.map(({ games, score }, seating) => ({
        terms: seating === 0 ? terms : this.swapped(terms),
        share: score,
        weight: games,
      }));
    });
    const clusters = new Map<string | number, Observation[]>();
    for (const [at, { cluster }] of played.entries()) {
      const members = clusters.get(cluster ?? at) ?? [];
      clusters.set(cluster ?? at, members);
      members.push(...this.observations[at]);
    }
    this.fit = fitClusters([...clusters.values()], start);
  }

  /** `undefined` when the pairings are too few. */
  static of(catalogue: Catalogue, terms: ListTerms, all: readonly Played[]): Model | undefined {
    const played = all.filter(({ games }) => games > 0);
    if (played.length < PAIRINGS_PER_TERM * catalogue.items.length + SPARE_PAIRINGS) return undefined;
    // Where a faction never leaves its seat, the seat's edge is the faction's, and the prices must make up for it.
    const hasSeat = terms.swaps || terms.meetings.every((meeting) => new Set(meeting).size === 1);
    const plain = new Model({ catalogue, hasSeat }, played, []);
    const worths = plain.fit.coefficients;
    const sizes = played.flatMap(({ armies }) => armies.map((army) => costOf(army, worths)));
    const frame = { catalogue, hasSeat, size: { worths, usual: median(sizes) } };
    let model = new Model(frame, played, [], worths);
    const passed = new Set<number>();
    for (let step = 0; step < MOST_EXTRAS; step++) {
      const { id, alpha } = model.likeliestExtra(passed) ?? {};
      if (id === undefined || alpha === undefined) break;
      passed.add(id);
      const next = new Model(frame, played, [...model.extras, traitOf(id)], model.fit.coefficients);
      if (isClearOfZero(next.fit, next.termOf(model.extras.length), alpha) && next.isLastNotable()) model = next;
    }
    return model;
  }

  termOf(extra: number): number {
    return this.frame.catalogue.items.length + 2 + extra;
  }

  /** The first seat's score between equal armies. */
  get firstSeat(): number {
    return predictedShare([this.fit.coefficients[this.frame.catalogue.items.length]], [1]);
  }

  termsOf(armies: Pairing): number[] {
    const { catalogue, hasSeat, size } = this.frame;
    const terms = countsOf(catalogue, armies[0]);
    for (const entry of armies[1] ?? []) for (const item of entry) terms[item]--;
    // In many games a point counts for less in a larger army, which would make every unit seem to fade in numbers.
    const bend = (army?: Army) => (army && size ? (costOf(army, size.worths) - size.usual) ** 2 : 0);
    const bent = bend(armies[0]) - bend(armies[1]);
    terms.push(Number(hasSeat), Math.abs(bent) < 1e-9 ? 0 : bent);
    for (const extra of this.extras) terms.push(amountOf(armies, extra));
    return terms;
  }

  /** The first army's score, over its seatings. */
  score(armies: Pairing, swaps: boolean): number {
    const terms = this.termsOf(armies);
    const straight = predictedShare(this.fit.coefficients, terms);
    return swaps ? (straight + 1 - predictedShare(this.fit.coefficients, this.swapped(terms))) / 2 : straight;
  }

  /** What one more of an item is worth in the armies played: its own term, and its share of each extra. */
  worthOf(item: number): Sum {
    const shares = this.extras.flatMap((extra, at): Sum => {
      const isConcerned = extra.item === item || (extra.kind === 'together' && extra.other === item);
      return isConcerned ? [[this.termOf(at), this.shareOf(at, item)]] : [];
    });
    return [[item, 1], ...shares];
  }

  /** The slope of an extra on the item's count, with a partner's count held fixed. */
  private shareOf(extra: number, item: number): number {
    const { kind, item: own, other } = this.extras[extra];
    const rows = this.observations.map(([first]) => first);
    const total = rows.reduce((sum, { weight = 1 }) => sum + weight, 0);
    const moment = (a: number, b: number) => {
      const mean = (value: (terms: readonly number[]) => number) =>
        rows.reduce((sum, { terms, weight = 1 }) => sum + weight * value(terms), 0) / total;
      return mean((terms) => terms[a] * terms[b]) - mean((terms) => terms[a]) * mean((terms) => terms[b]);
    };
    const term = this.termOf(extra);
    if (kind !== 'together') return moment(term, item) / moment(item, item) || 0;
    const partner = item === own ? other : own;
    const determinant = moment(item, item) * moment(partner, partner) - moment(item, partner) ** 2;
    return (
      (moment(term, item) * moment(partner, partner) - moment(term, partner) * moment(item, partner)) / determinant || 0
    );
  }

  private swapped(terms: readonly number[]): number[] {
    const seat = this.frame.catalogue.items.length;
    return terms.map((value, term) => (term === seat ? value : -value));
  }

  /** By a score test, which needs no fit for each. `alpha` allows for the number of them. */
  private likeliestExtra(passed: ReadonlySet<number>): { id: number; alpha: number } | undefined {
    const { coefficients, covariance } = this.fit;
    const sums = new Map<number, { pairings: number; pull: number; size: number; overlap: number[] }>();
    let [misses, expected] = [0, 0];
    for (const [at, { armies }] of this.played.entries()) {
      const { ids, amounts } = traitDifferences(armies);
      let [pull, size] = [0, 0];
      const overlap = coefficients.map(() => 0);
      for (const [seating, observation] of this.observations[at].entries()) {
        const { terms, weight = 1 } = observation;
        const share = predictedShare(coefficients, terms);
        const [sign, variance] = [1 - 2 * seating, weight * share * (1 - share)];
        pull += sign * weight * residualOf(coefficients, observation);
        size += variance;
        for (let term = 0; term < terms.length; term++) overlap[term] += sign * variance * terms[term];
      }
      misses += pull ** 2;
      expected += size;
      const used = [...overlap.keys()].filter((term) => overlap[term] !== 0);
      for (const [index, id] of ids.entries()) {
        if (id % 8 === 0 || passed.has(id)) continue;
        const amount = amounts[index];
        const sum = sums.get(id) ?? { pairings: 0, pull: 0, size: 0, overlap: coefficients.map(() => 0) };
        sums.set(id, sum);
        sum.pairings++;
        sum.pull += amount * pull;
        sum.size += amount ** 2 * size;
        for (const term of used) sum.overlap[term] += amount * overlap[term];
      }
    }
    const seen = [...sums].filter(([, { pairings }]) => pairings >= FEWEST_FOR_EXTRA);
    const isOfOne = (id: number) => ['first', 'copies'].includes(traitOf(id).kind);
    const ofTwo = seen
      .filter(([id]) => !isOfOne(id))
      .sort(([, a], [, b]) => b.pull ** 2 / b.size - a.pull ** 2 / a.size);
    const [best] = [...seen.filter(([id]) => isOfOne(id)), ...ofTwo.slice(0, MOST_SCREENED)]
      .map(([id, { pull, size, overlap }]) => {
        const unexplained = size - squared(covariance, overlap);
        return { id, evidence: unexplained > 1e-6 * size ? (pull ** 2 / unexplained) * (expected / misses) : 0 };
      })
      .sort((a, b) => b.evidence - a.evidence);
    const alpha = ALPHA / seen.length;
    return best?.evidence > criticalValue(alpha) ** 2 ? { id: best.id, alpha } : undefined;
  }

  private isLastNotable(): boolean {
    const { catalogue } = this.frame;
    const { coefficients } = this.fit;
    const { kind, item, other } = this.extras.at(-1) as Trait;
    const concerned = kind === 'together' ? [item, other] : [item];
    const worth = concerned.reduce((sum, each) => sum + Math.abs(coefficients[each]), 0) / concerned.length;
    const counts = this.played.flatMap(({ armies }) => armies.map((army) => countsOf(catalogue, army)[item]));
    const reach = kind === 'copies' ? quantile(counts.filter(Boolean), 0.9) - 1 : 1;
    return Math.abs(coefficients.at(-1) as number) * reach > NOTABLE[kind] * worth;
  }
}

interface Frame {
  catalogue: Catalogue;
  hasSeat: boolean;
  /** By a first fit: each item's worth, and that of a usual army. */
  size?: { worths: readonly number[]; usual: number };
}

function amountOf(armies: Pairing, { kind, item, other }: Trait): number {
  const { ids, amounts } = traitDifferences(armies);
  return amounts[ids.indexOf(traitId(kind, item, other))] ?? 0;
}
