import { ALPHA } from '../../stats/intervals.ts';
import { isClearOfZero, type Ratio, ratioOf } from '../../stats/ratio.ts';
import type { Market } from './market.ts';
import type { Model } from './model.ts';
import type { Doubt, UnitPrice } from './record.ts';

/** Every price is divided by the anchor's worth, so luck must all but never pass for it. */
const ANCHOR_ALPHA = 0.002;
/** Of those in which one army has more of the unit than the other. */
const FEWEST_PAIRINGS = 8;
/** Rounding goes no coarser than this share of a price, however wide its interval, and no finer than the next. */
const COARSEST_STEP = 0.1;
const FINEST_STEP = 0.01;
/** A cost inside the interval, and this close to the price, is not worth a reprint. */
const NEAR_ENOUGH = 0.05;
/** Games without luck can give an interval of no width, which the noise of arithmetic must not put beside the truth. */
const SLACK = 1e-9;

interface Price extends Ratio {
  fault: UnitPrice['fault'];
}

/** Each unit's price on the anchor's scale, or the reason that it has none. */
export function appraise(market: Market, model: Model | undefined): UnitPrice[] {
  const prices = pricesOf(market, model);
  return market.study.units.map((unit, index): UnitPrice => {
    const cost = market.costs[index];
    const price = prices[index];
    const unpriced = { unit, cost, price: null, worth: null, ci_low: null, ci_high: null, print: cost };
    if (index === market.anchor)
      return { ...unpriced, price: cost, worth: cost, ci_low: cost, ci_high: cost, status: 'anchor' };
    if (typeof price === 'string') return { ...unpriced, status: 'undetermined', doubt: price };

    const bounded = { ...unpriced, worth: price.value, ci_low: price.low, ci_high: price.high, fault: price.fault };
    if (price.low > 0 || price.high < 0) {
      const isRight = price.low <= cost && cost <= price.high && Math.abs(cost - price.value) <= NEAR_ENOUGH * cost;
      return { ...bounded, price: price.value, status: 'priced', print: isRight ? cost : rounded(market, price) };
    }
    // It keeps its cost, unless the games rule that out.
    const print = cost <= price.high ? cost : rounded(market, { ...price, value: price.high });
    return { ...bounded, status: 'undetermined', doubt: 'worthless', print };
  });
}

function pricesOf(market: Market, model: Model | undefined): (Price | Doubt)[] {
  const { anchor, costs } = market;
  if (model === undefined) return costs.map(() => 'few games');
  const { fit, duels } = model;
  const counts = duels.map(({ armies }) => armies.map((army) => market.countsOf(army)));
  const isSeldom = (unit: number) => counts.filter(([a, b]) => a[unit] !== b[unit]).length < FEWEST_PAIRINGS;
  const hasScale = !isSeldom(anchor) && fit.coefficients[anchor] > 0 && isClearOfZero(fit, anchor, ANCHOR_ALPHA);

  return costs.map((_, unit) => {
    if (isSeldom(unit)) return 'seldom fielded';
    if (!fit.isDistinct[unit]) return 'confounded';
    const ratio = hasScale ? ratioOf(fit, unit, anchor) : undefined;
    if (ratio === undefined) return 'no scale';
    const inPoints = (share: number) => (Math.abs(share) < SLACK ? 0 : share * costs[anchor]);
    const fault = faultOf(costs[unit] / costs[anchor], ratioOf(fit, unit, anchor, ALPHA / (costs.length - 1)));
    return { value: inPoints(ratio.value), low: inPoints(ratio.low), high: inPoints(ratio.high), fault };
  });
}

function faultOf(relativeCost: number, worth: Ratio | undefined): UnitPrice['fault'] {
  if (worth === undefined) return undefined;
  if (relativeCost > worth.high + SLACK) return 'too dear';
  return relativeCost < worth.low - SLACK ? 'too cheap' : undefined;
}

/** To a step of 1, 5, 10, 50 or the like, as coarse as the interval allows. A unit that does harm is free. */
function rounded(market: Market, { value, low, high }: Ratio): number {
  if (value <= 0) return market.allowed(0);
  const limit = Math.min(COARSEST_STEP * value, Math.max(FINEST_STEP * value, (high - low) / 2));
  const decade = 10 ** Math.floor(Math.log10(limit));
  const finest = market.column.kind === 'int' ? 1 : 0;
  const step = Math.max(finest, 5 * decade <= limit ? 5 * decade : decade);
  const print = market.allowed(Math.round(value / step) * step);
  // Whole points must not make a gift of something that has worth.
  return print === 0 && low > 0 ? market.allowed(1) : print;
}
