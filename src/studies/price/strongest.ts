import { mean, sampleVariance } from 'simple-statistics';
import type { StrongestArmy } from '../../results/records/price.ts';
import type { Figure } from '../../results/results.ts';
import { meanInterval, wilson } from '../../stats/intervals.ts';
import type { Arena } from './arena.ts';
import { type Army, costOf, type Market } from './market.ts';
import type { Model } from './model.ts';
import type { Pairing, Recruiter } from './recruiter.ts';

/** Of the search's budget. */
export const HUNT_SHARE = 0.15;
/** The last heat only measures the winner, on games that had no part in choosing it. */
const HEATS = [
  { stage: 'strongest, heat 1', entrants: 12, opponents: 6 },
  { stage: 'strongest, heat 2', entrants: 4, opponents: 10 },
  { stage: 'strongest, final', entrants: 1, opponents: 40 },
];
const ARMIES_IMAGINED = 2000;
/** From even mixes to armies of one or two kinds, where a price list is most often broken. */
const FOCUSES = [1, 2, 4, 8];

interface Hunt {
  market: Market;
  arena: Arena;
  recruiter: Recruiter;
  model: Model;
}

/** Tries the armies that the model likes best against random ones of equal points. */
export async function strongestArmy(hunt: Hunt, budget: number): Promise<StrongestArmy | undefined> {
  const { market, arena, recruiter } = hunt;
  const candidates = mostPromising(hunt).slice(0, HEATS[0].entrants);
  let ranking = candidates.map((army) => ({ army, scores: [] as number[], games: 0 }));
  for (const { stage, entrants, opponents } of HEATS) {
    const armies = ranking.slice(0, entrants).map(({ army }) => army);
    const pairings = pairUp(recruiter, armies, opponents);
    const games = Math.max(1, Math.floor((HUNT_SHARE * budget) / HEATS.length / (2 * entrants * opponents)));
    const duels = await arena.play({ stage, settings: recruiter.settings, pairings, games });
    const scoresOf = (army: Army) => duels.filter((duel) => duel.armies[0] === army).map(({ score }) => score);
    ranking = armies
      .map((army) => ({ army, scores: scoresOf(army), games }))
      .filter(({ scores }) => scores.length > 1)
      .sort((a, b) => mean(b.scores) - mean(a.scores));
  }
  if (ranking.length === 0) return undefined;
  const [{ army, scores, games }] = ranking;
  const counts = market.countsOf(army).map((count, unit): [string, number] => [market.study.units[unit], count]);
  return {
    counts: counts.filter(([, count]) => count > 0),
    cost: Number(costOf(army, recruiter.costs).toPrecision(12)),
    score: scoreOver(scores, games),
    opponents: scores.length,
    candidates: candidates.length,
  };
}

function mostPromising({ market, recruiter, model }: Hunt): Army[] {
  const armies = new Map<string, { army: Army; strength: number }>();
  for (let drawn = 0; drawn < ARMIES_IMAGINED; drawn++) {
    const army = recruiter.army(1, FOCUSES[drawn % FOCUSES.length]);
    if (army !== undefined) armies.set(market.keyOf(army), { army, strength: model.strength(army) });
    else if (armies.size === 0 && drawn > FOCUSES.length) break;
  }
  return [...armies.values()].sort((a, b) => b.strength - a.strength).map(({ army }) => army);
}

/** All meet the same opponents, so that none goes through on an easy draw. */
function pairUp(recruiter: Recruiter, armies: readonly Army[], count: number): Pairing[] {
  const opponents = Array.from({ length: count }, () => recruiter.army());
  return armies.flatMap((army) =>
    opponents.flatMap((shared): Pairing[] => {
      const opponent = shared !== undefined && recruiter.mayMeet(army, shared) ? shared : recruiter.opponent(army);
      return opponent === undefined ? [] : [[army, opponent]];
    }),
  );
}

/** Each opponent counts once. A clean sweep has no spread, and is judged by its number of games. */
function scoreOver(scores: number[], gamesEach: number): Figure {
  const [value, variance, count] = [mean(scores), sampleVariance(scores), scores.length];
  const spread = variance > 0 ? meanInterval({ count, mean: value, variance }) : undefined;
  const { low, high } = spread ?? wilson(value * count * gamesEach, count * gamesEach);
  return { value, low: Math.max(0, low), high: Math.min(1, high) };
}
