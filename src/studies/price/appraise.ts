// From a fit to prices in points, with the reason for each that is withheld.

import { median } from 'simple-statistics';
import type { Catalogue } from '../../armies/catalogue.ts';
import { traitDifferences, traitOf } from '../../armies/traits.ts';
import type { NumberParam } from '../../engine/params.ts';
import { sumsOf } from '../../stats/clustered-logistic.ts';
import { ALPHA } from '../../stats/intervals.ts';
import { isClearOfZero, type Ratio, ratioOf } from '../../stats/ratio.ts';
import type { Played } from '../common/list-games.ts';
import { Model, type Sum } from './model.ts';
import type { Doubt, Partnership, PriceStudy, UnitPrice } from './record.ts';

/** Every price is divided by the worth of what sets the scale, so luck must all but never pass for it. */
const SCALE_ALPHA = 0.002;
/** Of those in which one army has more of the unit than the other. */
const FEWEST_PAIRINGS = 8;
/** A unit whose later copies are worth less than this share of its first has no one price. */
const ONLY_FIRST = 1 / 3;
/** Rounding goes no coarser than this share of a price, however wide its interval, and no finer than the next. */
const COARSEST_STEP = 0.1;
const FINEST_STEP = 0.01;
/** A cost this close to the price is not worth a reprint. */
const NEAR_ENOUGH = 0.04;
/** This share of a usual unit's price is the least that an interval's width is measured against. */
const SMALL_PRICE = 0.25;
/** Games without luck can give an interval of no width, which the noise of arithmetic must not put beside the truth. */
const SLACK = 1e-9;

/** What is being priced, at the costs that the experiment has. */
export interface Goods {
  study: PriceStudy;
  catalogue: Catalogue;
  /** By item: the column that holds its cost. */
  columns: readonly NumberParam[];
}

export interface Appraisal {
  model?: Model;
  /** By item. */
  units: UnitPrice[];
  partnerships: Partnership[];
  /** Any sum of the model's terms, in points. Missing if the games gave no scale. */
  inPoints?: (sum: Sum, alpha?: number) => Ratio | undefined;
}

export function appraise(goods: Goods, played: readonly Played[]): Appraisal {
  const { study, catalogue } = goods;
  const model = Model.of(catalogue, study, played);
  const doubts = doubtsOf(catalogue, played, model);
  const inPoints = model && scaleOf(goods, model, doubts);
  const wrong = model && inPoints ? wrongCosts(goods, model, doubts, inPoints) : [];
  const units = catalogue.items.map(({ name, kind, factions }, item): UnitPrice => {
    const cost = catalogue.costs[item];
    const named = { unit: name, cost, kind, faction: factions.join(', '), print: cost };
    const unpriced = {
      ...named,
      price: null,
      worth: null,
      ci_low: null,
      ci_high: null,
      status: 'undetermined' as const,
    };
    if (name === study.anchor && kind === 'unit') {
      return { ...named, price: cost, worth: cost, ci_low: cost, ci_high: cost, status: 'anchor' };
    }
    const doubt = doubts[item];
    if (model === undefined || (doubt !== undefined && doubt !== 'first copy')) return { ...unpriced, doubt };
    const price = inPoints?.(model.worthOf(item));
    if (inPoints === undefined || price === undefined) return { ...unpriced, doubt: 'no scale' };
    const remarks = remarksOn(item, catalogue, model, inPoints);
    if (doubt !== undefined) return { ...unpriced, doubt, copies: remarks.copies };

    const fault = faultOf(cost, inPoints(model.worthOf(item), ALPHA / (catalogue.items.length - 1)));
    const { inNumbers, on } = remarks;
    const bounded = { ...unpriced, worth: price.value, ci_low: price.low, ci_high: price.high, fault, inNumbers, on };
    const column = goods.columns[item];
    if (price.low > 0 || price.high < 0) {
      const isRight = !wrong.includes(item) || Math.abs(cost - price.value) <= NEAR_ENOUGH * cost;
      const print = isRight ? cost : rounded(column, price);
      return { ...bounded, price: price.value, status: 'priced', print, fault: print === cost ? undefined : fault };
    }
    // It keeps its cost, unless the games rule that out.
    return {
      ...bounded,
      doubt: 'worthless',
      print: cost <= price.high || !wrong.includes(item) ? cost : rounded(column, { ...price, value: price.high }),
    };
  });
  const partnerships = (model?.extras ?? []).flatMap(({ kind, item, other }, at): Partnership[] => {
    const extra = kind === 'together' && model ? inPoints?.([[model.termOf(at), 1]]) : undefined;
    return extra ? [{ units: [units[item].unit, units[other].unit], extra }] : [];
  });
  return { model, units, partnerships, inPoints };
}

/**
 * The items whose cost the games rule out. Of twenty right costs one lies outside its interval, so the fewer that seem
 * wrong, the more evidence each needs: Benjamini and Hochberg's rule.
 */
function wrongCosts(
  { study, catalogue }: Goods,
  model: Model,
  doubts: readonly (Doubt | undefined)[],
  inPoints: NonNullable<Appraisal['inPoints']>,
): number[] {
  const { items, costs } = catalogue;
  const tested = [...items.keys()].filter((item) => doubts[item] === undefined && items[item].name !== study.anchor);
  let wrong = tested;
  for (let count = Infinity; wrong.length < count; ) {
    count = wrong.length;
    const alpha = (ALPHA * count) / tested.length;
    wrong = wrong.filter((item) => faultOf(costs[item], inPoints(model.worthOf(item), alpha)) !== undefined);
  }
  return wrong;
}

function doubtsOf({ items }: Catalogue, played: readonly Played[], model: Model | undefined): (Doubt | undefined)[] {
  if (model === undefined) return items.map(() => 'few games');
  const [drawn, ended] = [items.map(() => 0), items.map(() => 0)];
  for (const { armies, games } of played) {
    for (const { kind, item } of traitDifferences(armies).ids.map(traitOf)) {
      if (kind !== 'count') continue;
      drawn[item]++;
      if (games > 0) ended[item]++;
    }
  }
  const { coefficients, isDistinct } = model.fit;
  return items.map((_, item) => {
    if (ended[item] < FEWEST_PAIRINGS) return drawn[item] < 2 * FEWEST_PAIRINGS ? 'seldom fielded' : 'unfinished';
    if (!isDistinct[item]) return 'confounded';
    const first = model.extras.findIndex((extra) => extra.kind === 'first' && extra.item === item);
    const bonus = first < 0 ? 0 : coefficients[model.termOf(first)];
    return bonus > 0 && Math.abs(coefficients[item]) < ONLY_FIRST * (coefficients[item] + bonus)
      ? 'first copy'
      : undefined;
  });
}

/** The anchor keeps its cost. Without one, the units that can be priced keep the total of theirs. */
function scaleOf(
  { study, catalogue }: Goods,
  model: Model,
  doubts: readonly (Doubt | undefined)[],
): Appraisal['inPoints'] {
  const { items, costs } = catalogue;
  const setters = [...items.keys()].filter((item) => {
    const isSetter = study.anchor ? items[item].name === study.anchor : costs[item] > 0 && costs[item] <= study.budget;
    return isSetter && items[item].kind === 'unit' && doubts[item] === undefined;
  });
  const worth = setters.flatMap((item) => model.worthOf(item));
  const total = setters.reduce((sum, item) => sum + costs[item], 0);
  const scale = sumsOf(model.fit, [worth]);
  if (!(scale.coefficients[0] > 0 && isClearOfZero(scale, 0, SCALE_ALPHA))) return undefined;
  const points = (share: number) => (Math.abs(share) < SLACK ? 0 : share * total);
  return (sum, alpha) => {
    const { coefficients, isDistinct, influences } = sumsOf(model.fit, [sum]);
    const both = {
      coefficients: [...coefficients, ...scale.coefficients],
      isDistinct: [...isDistinct, true],
      influences: influences.map(([own], cluster) => [own, scale.influences[cluster][0]]),
    };
    const ratio = ratioOf(both, 0, 1, alpha);
    return ratio && { value: points(ratio.value), low: points(ratio.low), high: points(ratio.high) };
  };
}

function remarksOn(item: number, { items }: Catalogue, model: Model, inPoints: NonNullable<Appraisal['inPoints']>) {
  const remarks: Pick<UnitPrice, 'inNumbers' | 'copies' | 'on'> = {};
  const alone = inPoints([[item, 1]]);
  for (const [at, extra] of model.extras.entries()) {
    if (extra.item !== item) continue;
    const term = model.termOf(at);
    const withExtra = inPoints([
      [item, 1],
      [term, 1],
    ]);
    const isGain = model.fit.coefficients[term] > 0;
    if (alone === undefined || withExtra === undefined) continue;
    if (extra.kind === 'copies') remarks.inNumbers = isGain ? 'gains' : 'fades';
    if (extra.kind === 'first') {
      remarks.inNumbers ??= isGain ? 'fades' : 'gains';
      remarks.copies = { first: withExtra, later: alone };
    }
    if (extra.kind === 'on') {
      remarks.on = [...(remarks.on ?? []), { unit: items[extra.other].name, there: withExtra, elsewhere: alone }];
    }
  }
  return remarks;
}

function faultOf(cost: number, worth: Ratio | undefined): UnitPrice['fault'] {
  if (worth === undefined) return undefined;
  if (cost > worth.high + SLACK * Math.abs(cost)) return 'too dear';
  return cost < worth.low - SLACK * Math.abs(cost) ? 'too cheap' : undefined;
}

/** The nearest cost that the column can hold. */
export function allowed({ kind, min = -Infinity, max = Infinity }: NumberParam, cost: number): number {
  return Math.min(max, Math.max(min, kind === 'int' ? Math.round(cost) : Number(cost.toPrecision(6))));
}

/** To a step of 1, 5, 10, 50 or the like, as coarse as the interval allows. A unit that does harm is free. */
function rounded(column: NumberParam, { value, low, high }: Ratio): number {
  if (value <= 0) return allowed(column, 0);
  const limit = Math.min(COARSEST_STEP * value, Math.max(FINEST_STEP * value, (high - low) / 2));
  const decade = 10 ** Math.floor(Math.log10(limit));
  const finest = column.kind === 'int' ? 1 : 0;
  const step = Math.max(finest, 5 * decade <= limit ? 5 * decade : decade);
  const print = allowed(column, Math.round(value / step) * step);
  // Whole points must not make a gift of something that has worth.
  return print === 0 && low > 0 ? allowed(column, 1) : print;
}

/** What an interval's width is measured against: the price, unless that is small beside a usual unit's. */
export function sizesOf(units: readonly UnitPrice[]): number[] {
  const paid = units.filter(({ kind, cost }) => kind !== 'upgrade' && cost > 0);
  const usual = median(paid.map(({ price, cost }) => Math.abs(price ?? cost)));
  return units.map(({ worth }) => Math.max(Math.abs(worth ?? 0), SMALL_PRICE * usual));
}

/** By item: how far its interval reaches either way, as a share of its size. It is 0 for one with no interval. */
export function reachesOf(units: readonly UnitPrice[]): number[] {
  const sizes = sizesOf(units);
  return units.map(({ ci_low: low, ci_high: high }, item) =>
    low === null || high === null ? 0 : (high - low) / 2 / sizes[item],
  );
}
