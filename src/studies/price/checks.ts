// What the old table and the new do in fresh games: between random armies, and in the hands of one who builds well.

import { mean, sampleVariance } from 'simple-statistics';
import { type Army, costOf, countsOf, factionsIn, namesOf, tallyOf } from '../../armies/catalogue.ts';
import { isOpenTo } from '../../armies/draw.ts';
import type { Figure } from '../../findings/rows.ts';
import { ALPHA, meanInterval, studentInterval } from '../../stats/intervals.ts';
import type { Summary } from '../../stats/sample.ts';
import { Hunt } from '../common/hunt.ts';
import { drawMany, type ListGames, meanScore, type Played } from '../common/list-games.ts';
import type { ListSource } from '../common/list-source.ts';
import type { Model } from './model.ts';
import type { Confirmation, StrongestArmy, Trial, UnitPrice } from './record.ts';

/** Of the search's games, for each table. */
const SHARES = { trial: 0.08, guesses: 0.04, race: 0.03, measure: 0.04 };
export const CHECKS_SHARE = 2 * Object.values(SHARES).reduce((sum, share) => sum + share);
const PAIRINGS = { least: 20, most: 500 };
/** A list that surely scores this far above a random one is worth a rule against it. */
const TOO_STRONG = 0.1;

interface Tried {
  trial: Trial;
  misses: Summary;
  bargains: Summary | undefined;
  /** Each pairing, played twice over. */
  twice: [Played, Played][];
}

/** Plays fresh armies of equal points, by the old table and by the new. */
export async function confirm(games: ListGames, before: ListSource, after: ListSource, budget: number, model: Model) {
  const isUnchanged = String(before.catalogue.costs) === String(after.catalogue.costs);
  const old = isUnchanged ? undefined : await trialOf(games, 'old costs', before, after, SHARES.trial * budget);
  const fresh = await trialOf(games, 'new costs', after, before, SHARES.trial * budget);
  const verdict = isUnchanged ? 'unchanged' : verdictOf(old, fresh);
  const confirmation: Confirmation = { before: old?.trial, after: fresh?.trial, verdict };
  const misfit = fresh && rootOf(squaredMisses(fresh.twice, ({ armies }) => model.score(armies, after.terms.swaps)));
  return { confirmation, misfit };
}

async function trialOf(games: ListGames, name: string, source: ListSource, other: ListSource, budget: number) {
  const dice = games.dice(name);
  const { count, each } = games.split(budget / 2, PAIRINGS.most);
  const pairings = drawMany(Math.max(PAIRINGS.least, count), () => source.pairing(dice));
  const batches = [name, `${name} again`].map((called) => ({ name: called, pairings }));
  const [first, second] = await games.play(source, batches, { each });
  const twice = first
    .map((one, at): [Played, Played] => [one, second[at]])
    .filter((both) => both.every((one) => one.games > 0));
  if (twice.length < PAIRINGS.least) return undefined;

  const [costs, otherCosts] = [source, other].map(({ catalogue }) => catalogue.costs);
  const results = twice.map(([one, again]) => ({ armies: one.armies, score: (one.score + again.score) / 2 }));
  const even = source.terms.forces.length === 2 ? 0.5 : mean(results.map(({ score }) => score));
  const misses = squaredMisses(twice, () => even);
  const bargains = bargainScores(
    results,
    otherCosts.map((cost, item) => cost - costs[item]),
  );
  const fielded = results.flatMap(({ armies }) => armies.flat());
  const trial: Trial = {
    lopsidedness: rootOf(misses),
    bargain: bargains && meanScore(bargains),
    exchangeRate: costOf(fielded, otherCosts) / costOf(fielded, costs) || 1,
    pairings: twice.length,
    games: twice.flat().reduce((sum, one) => sum + one.games, 0),
    scores: factionScores(source, results),
  };
  return { trial, misses, bargains: bargains && summaryOf(bargains), twice } satisfies Tried;
}

type Result = Pick<Played, 'armies' | 'score'>;

const summaryOf = (values: number[]): Summary => ({
  count: values.length,
  mean: mean(values),
  variance: sampleVariance(values),
});

/** How far the true scores lie from those expected, squared. Two playings have their own luck, so it cancels in their product. */
function squaredMisses(twice: readonly [Played, Played][], expected: (played: Played) => number): Summary {
  return summaryOf(twice.map(([one, again]) => (one.score - expected(one)) * (again.score - expected(one))));
}

function rootOf(squares: Summary): Figure {
  const root = (square?: number) => (square === undefined ? null : Math.sqrt(Math.max(0, square)));
  const interval = meanInterval(squares);
  // Luck can take the mean below 0, which must not pass for certainty that it is 0.
  const high = interval && interval.high - Math.min(0, squares.mean);
  return { value: root(squares.mean), low: root(interval?.low), high: root(high) };
}

/** The scores of the armies that the other table says got more for their points. Parties are compared two by two. */
function bargainScores(results: readonly Result[], savings: readonly number[]): number[] | undefined {
  const meetings = results.flatMap((result, at): Result[] => {
    if (result.armies.length === 2) return [result];
    const other = at % 2 === 1 ? results[at - 1] : undefined;
    return other
      ? [{ armies: [...result.armies, ...other.armies], score: 0.5 + (result.score - other.score) / 2 }]
      : [];
  });
  const scores = meetings.flatMap(({ armies: [army, other], score }) => {
    const edge = costOf(army, savings) - costOf(other, savings);
    return Math.abs(edge) < 1e-9 ? [] : edge > 0 ? score : 1 - score;
  });
  return scores.length < PAIRINGS.least ? undefined : scores;
}

function factionScores({ catalogue, meetings }: ListSource, results: readonly Result[]): Trial['scores'] {
  if (results[0].armies.length === 1) return [['', meanScore(results.map(({ score }) => score))]];
  const factions = factionsIn(catalogue).filter((faction) => meetings.flat().includes(faction));
  const isOf = (army: Army, faction: string) => army.flat().every((item) => isOpenTo(catalogue, item, faction));
  return factions.flatMap((faction): [string, Figure][] => {
    const scores = results.flatMap(({ armies: [army, other], score }) => {
      const [isFirst, isSecond] = [isOf(army, faction), isOf(other, faction)];
      return isFirst === isSecond ? [] : isFirst ? score : 1 - score;
    });
    return scores.length === 0 ? [] : [[faction, meanScore(scores)]];
  });
}

/** Two tests share the risk of a false verdict. The bargains' is the keener where the tables differ little. */
function verdictOf(before?: Tried, after?: Tried): Confirmation['verdict'] {
  const signs = (['misses', 'bargains'] as const).map((key) => {
    const [was, is] = [before?.[key], after?.[key]];
    if (was === undefined || is === undefined) return 0;
    const error = Math.sqrt(was.variance / was.count + is.variance / is.count);
    const change = studentInterval(is.mean - was.mean, error, Math.min(was.count, is.count), ALPHA / 2);
    return change === undefined ? 0 : Number(change.low > 0) - Number(change.high < 0);
  });
  if (signs.includes(1)) return 'less even';
  return signs.includes(-1) ? 'more even' : 'undecided';
}

/** The strongest list that a hunt finds at these costs, measured on games that had no part in choosing it. */
export async function strongestAt(
  games: ListGames,
  name: string,
  source: ListSource,
  known: readonly Played[],
  budget: number,
) {
  const hunt = new Hunt(games, source, known);
  await hunt.trial(`${name}, guesses`, SHARES.guesses * budget);
  const winners = await hunt.race(`${name}, race`, SHARES.race * budget, 1);
  const [best] = await hunt.measure(name, winners, Math.max(2 * PAIRINGS.least, SHARES.measure * budget));
  if (best === undefined || best.score.value === null) return undefined;
  const { catalogue } = source;
  const strongest: StrongestArmy = {
    counts: tallyOf(namesOf(catalogue, best.army)),
    cost: Number(costOf(best.army, catalogue.costs).toPrecision(12)),
    score: best.score,
    opponents: best.opponents,
    candidates: hunt.count,
  };
  return { strongest, army: best.army };
}

/** If the strongest army is still far ahead: half its copies of what gains in numbers, or else of what it spends most on. */
export function limitOn(
  { catalogue }: ListSource,
  army: Army,
  score: Figure,
  usual: number,
  units: readonly UnitPrice[],
) {
  if ((score.low ?? 0) < usual + TOO_STRONG) return undefined;
  const counts = countsOf(catalogue, army);
  const gains = (item: number) => Number(units[item].inNumbers === 'gains');
  const [item] = [...counts.keys()]
    .filter((each) => counts[each] > 1)
    .sort((a, b) => gains(b) - gains(a) || counts[b] * catalogue.costs[b] - counts[a] * catalogue.costs[a]);
  return item === undefined ? undefined : { item, max: Math.floor(counts[item] / 2) };
}
