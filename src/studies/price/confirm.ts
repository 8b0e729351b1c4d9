import { mean, sampleVariance } from 'simple-statistics';
import type { Dice } from '../../engine/dice.ts';
import type { Figure } from '../../findings/rows.ts';
import { meanInterval, studentInterval, wilson } from '../../stats/intervals.ts';
import type { Summary } from '../../stats/sample.ts';
import type { Arena, Duel } from './arena.ts';
import { type Army, type Costs, costOf, type Market } from './market.ts';
import type { Confirmation, Trial } from './record.ts';
import { type Recruiter, recruiterAt, type Spending } from './recruiter.ts';

/** Armies of equal points, or as near as the costs allow. */
const FULL_SPENDINGS: Spending[] = [
  [0.95, 1],
  [0.85, 1],
  [0.7, 1],
];
/** Of the search's budget, for each of the two tables. */
export const CONFIRMATION_SHARE = 0.15;
const PAIRINGS = { least: 20, most: 300 };
/** In each seating: the fewest that show a pairing's luck apart from its bias. */
const FEWEST_GAMES = 2;

export function fullSpender(market: Market, costs: Costs, dice: Dice): Recruiter {
  return recruiterAt(market, costs, FULL_SPENDINGS, dice);
}

/** Plays fresh armies of equal points, by the old table and by the new. The winners are those by the new, best first. */
export async function confirm(
  arena: Arena,
  before: Recruiter,
  after: Recruiter,
  budget: number,
): Promise<{ confirmation: Confirmation; winners: Army[] }> {
  const perSeating = (CONFIRMATION_SHARE * budget) / 2;
  const count = Math.min(PAIRINGS.most, Math.max(PAIRINGS.least, Math.floor(perSeating / FEWEST_GAMES)));
  const games = Math.max(FEWEST_GAMES, Math.floor(perSeating / count));
  const trial = async (stage: string, recruiter: Recruiter, otherCosts: Costs) => {
    const duels = await arena.play({ stage, settings: recruiter.settings, pairings: recruiter.pairings(count), games });
    if (duels.length < PAIRINGS.least) return undefined;
    const misses = squaredMisses(duels, () => 0.5);
    const savings = otherCosts.map((cost, unit) => cost - recruiter.costs[unit]);
    const fielded = duels.flatMap(({ armies }) => armies.flat());
    const record: Trial = {
      lopsidedness: rootOf(misses),
      bargain: bargainScore(duels, savings, games),
      exchangeRate: costOf(fielded, otherCosts) / costOf(fielded, recruiter.costs),
      pairings: duels.length,
      games: 2 * games * duels.length,
    };
    return { misses, record, duels };
  };

  const isUnchanged = after.costs.every((cost, unit) => cost === before.costs[unit]);
  const old = isUnchanged ? undefined : await trial('old costs', before, after.costs);
  const fresh = await trial('new costs', after, before.costs);
  const verdict = isUnchanged ? 'unchanged' : verdictOf(old?.misses, fresh?.misses);
  return {
    confirmation: { before: old?.record, after: fresh?.record, verdict },
    winners: winnersOf(fresh?.duels ?? []),
  };
}

function winnersOf(duels: readonly Duel[]): Army[] {
  const margin = ({ score }: Duel) => Math.abs(score - 0.5);
  return duels.toSorted((a, b) => margin(b) - margin(a)).map(({ armies, score }) => armies[score >= 0.5 ? 0 : 1]);
}

function bargainScore(duels: readonly Duel[], savings: Costs, games: number): Figure | undefined {
  const scores = duels.flatMap(({ armies: [army, other], score }) => {
    const edge = costOf(army, savings) - costOf(other, savings);
    return Math.abs(edge) < 1e-9 ? [] : edge > 0 ? score : 1 - score;
  });
  return scores.length < PAIRINGS.least ? undefined : meanScore(scores, games);
}

/** Each pairing counts once. A clean sweep has no spread, and is judged by its number of games. */
export function meanScore(scores: number[], gamesEach: number): Figure {
  const [value, variance, count] = [mean(scores), sampleVariance(scores), scores.length];
  const spread = variance > 0 ? meanInterval({ count, mean: value, variance }) : undefined;
  const { low, high } = spread ?? wilson(value * count * gamesEach, count * gamesEach);
  return { value, low: Math.max(0, low), high: Math.min(1, high) };
}

/** How far the true scores lie from those expected, squared. Luck is taken out, or even a fair game would seem unfair. */
export function squaredMisses(duels: readonly Duel[], expected: (duel: Duel) => number): Summary {
  const squares = duels.map((duel) => (duel.score - expected(duel)) ** 2 - duel.luck);
  return { count: squares.length, mean: mean(squares), variance: sampleVariance(squares) };
}

export function rootOf(squares: Summary): Figure {
  const root = (square?: number) => (square === undefined ? null : Math.sqrt(Math.max(0, square)));
  const interval = meanInterval(squares);
  return { value: root(squares.mean), low: root(interval?.low), high: root(interval?.high) };
}

function verdictOf(before?: Summary, after?: Summary): Confirmation['verdict'] {
  if (before === undefined || after === undefined) return 'undecided';
  const error = Math.sqrt(before.variance / before.count + after.variance / after.count);
  const change = studentInterval(after.mean - before.mean, error, Math.min(before.count, after.count));
  if (change === undefined) return 'undecided';
  return change.high < 0 ? 'more even' : change.low > 0 ? 'less even' : 'undecided';
}
