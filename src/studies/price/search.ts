import type { Dice } from '../../engine/dice.ts';
import { InputError } from '../../input/problems.ts';
import { appraise } from './appraise.ts';
import type { Arena, Duel } from './arena.ts';
import type { Costs, Market } from './market.ts';
import { type Model, straightModel } from './model.ts';
import type { PriceRecord, UnitPrice } from './record.ts';
import { type Recruiter, recruiterAt, type Spending } from './recruiter.ts';

/** Armies that all spent alike could not show what a point is worth. */
const SPENDING: Spending = [0.7, 1.3];
/** The share of the pairings that has been played by the end of each round. */
const ROUNDS = [0.1, 0.25, 0.5, 1];
const PAIRINGS = { least: 400, perUnit: 80, most: 1000 };
/** The log odds beyond which a pairing is a foregone conclusion, and teaches little. */
const WIDEST_ODDS = 2.5;
const NARROWEST_GAP = 0.15;
const WIDEST_GAP = SPENDING[1] - SPENDING[0];

export interface Search {
  model: Model | undefined;
  /** What the last round's armies paid. */
  lastCosts: Costs;
  effort: PriceRecord['search'];
}

/** Plays rounds of random armies, each bought at the prices that the rounds before it found. */
export async function search(market: Market, arena: Arena, games: number, dice: Dice): Promise<Search> {
  const plan = planFor(games, market.costs.length);
  const rounds: Duel[][] = [];
  let recruiter = firstRecruiter(market, dice);
  let gap = WIDEST_GAP;
  for (const share of ROUNDS) {
    const model = straightModel(market, rounds.flat());
    const prices = appraise(market, model);
    if (model !== undefined && prices.some(({ status }) => status === 'priced')) {
      const next = recruiterAt(market, nextCosts(market, recruiter.costs, prices), [SPENDING], dice);
      if (next.pairings(1, WIDEST_GAP).length > 0) recruiter = next;
      gap = gapFor(market, model);
    }
    const pairings = recruiter.pairings(Math.ceil(share * plan.pairings) - rounds.flat().length, gap);
    if (pairings.length === 0) continue;
    const stage = `round ${rounds.length + 1}`;
    rounds.push(await arena.play({ stage, settings: recruiter.settings, pairings, games: plan.games }));
  }
  const pairings = rounds.flat().length;
  return {
    // The first round's armies were bought at the old costs, which would colour the answer where worth is not linear.
    model: straightModel(market, rounds.slice(1).flat()),
    lastCosts: recruiter.costs,
    effort: { rounds: rounds.length, pairings, games: 2 * pairings * plan.games },
  };
}

/** Each pairing is stored with the results, so a larger budget buys more games of each and not more of them. */
function planFor(budget: number, units: number): { pairings: number; games: number } {
  const most = Math.min(PAIRINGS.most, Math.max(PAIRINGS.least, PAIRINGS.perUnit * units));
  const games = Math.ceil(budget / 2 / most);
  return { pairings: Math.floor(budget / 2 / games), games };
}

function firstRecruiter(market: Market, dice: Dice): Recruiter {
  const { budget } = market.study;
  // A cost of 0 is often a blank to be filled in, and a unit too dear to field could never be priced.
  const costs = market.costs.map((cost) => (cost > 0 ? Math.min(cost, budget) : market.costs[market.anchor]));
  const recruiter = recruiterAt(market, costs, [SPENDING], dice);
  if (recruiter.pairings(1, WIDEST_GAP).length > 0) return recruiter;
  const [least, most] = SPENDING.map((share) => Number((share * budget).toPrecision(6)));
  const cause =
    recruiter.objection === undefined
      ? 'Change price.budget, or the limits on the forces.'
      : `The game objects: "${recruiter.objection}" Change price.budget, or list in price.units what both sides may field.`;
  throw new InputError(
    `price found no two legal armies that spend from ${least} to ${most} and can swap seats. ${cause}`,
  );
}

/** Moves each cost towards its price: all the way if that is sure, and hardly at all if it is vague. */
function nextCosts(market: Market, costs: Costs, prices: readonly UnitPrice[]): Costs {
  return prices.map(({ worth, ci_low: low, ci_high: high }, unit) => {
    if (worth === null || low === null || high === null || unit === market.anchor) return costs[unit];
    const found = Math.min(market.study.budget, Math.max(0, worth));
    const size = Math.max(found, costs[unit]);
    const trust = high > low ? size ** 2 / (size ** 2 + ((high - low) / 2) ** 2) : 1;
    return costs[unit] + trust * (found - costs[unit]);
  });
}

/** How far apart two armies' spends may be, as a share of the budget. */
function gapFor({ anchor, costs, study }: Market, { fit }: Model): number {
  const oddsPerBudget = (fit.coefficients[anchor] / costs[anchor]) * study.budget;
  return Math.min(WIDEST_GAP, Math.max(NARROWEST_GAP, WIDEST_ODDS / oddsPerBudget));
}
