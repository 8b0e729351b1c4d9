import { mean } from 'simple-statistics';
import type { Arena } from './arena.ts';
import { meanScore } from './confirm.ts';
import { type Army, costOf, type Market } from './market.ts';
import type { Model } from './model.ts';
import type { StrongestArmy } from './record.ts';
import type { Pairing, Recruiter } from './recruiter.ts';

/** Of the search's budget. */
export const HUNT_SHARE = 0.15;
const HEATS = [
  { stage: 'strongest, heat 1', entrants: 12, opponents: 6 },
  { stage: 'strongest, heat 2', entrants: 4, opponents: 10 },
];
/** Only measures the winner, on games that had no part in choosing it. */
const FINAL = { stage: 'strongest, final', entrants: 1, opponents: 40 };
const PLACES_FOR_WINNERS = 5;
const ARMIES_IMAGINED = 2000;
/** From even mixes to armies of one or two kinds, where a price list is most often broken. */
const FOCUSES = [1, 2, 4, 8];

interface Hunt {
  market: Market;
  arena: Arena;
  recruiter: Recruiter;
  model: Model;
  /** Armies that have already won at these prices, best first. */
  winners: readonly Army[];
}

interface Entrant {
  army: Army;
  /** One for each opponent met. */
  scores: number[];
}

/** Tries promising armies against random ones of equal points. */
export async function strongestArmy(hunt: Hunt, budget: number): Promise<StrongestArmy | undefined> {
  const { market, recruiter } = hunt;
  const share = (HUNT_SHARE * budget) / (HEATS.length + 1);
  const candidates = candidatesOf(hunt);
  let ranking = candidates.map((army): Entrant => ({ army, scores: [] }));
  for (const heat of HEATS) ranking = (await playHeat(hunt, heat, ranking, share)).ranking;
  const unproven = ranking.map(({ army }) => ({ army, scores: [] }));
  const final = await playHeat(hunt, FINAL, unproven, share);
  if (final.ranking.length === 0) return undefined;

  const [{ army, scores }] = final.ranking;
  const counts = market.countsOf(army).map((count, unit): [string, number] => [market.study.units[unit], count]);
  return {
    counts: counts.filter(([, count]) => count > 0),
    cost: Number(costOf(army, recruiter.costs).toPrecision(12)),
    score: meanScore(scores, final.games),
    opponents: scores.length,
    candidates: candidates.length,
  };
}

/** Adds to the leaders' scores, and ranks them afresh. One that found hardly any legal opponent drops out. */
async function playHeat({ arena, recruiter }: Hunt, heat: typeof FINAL, standing: readonly Entrant[], budget: number) {
  const entrants = standing.slice(0, heat.entrants);
  const pairings = pairUp(recruiter, entrants, heat.opponents);
  const games = Math.max(1, Math.floor(budget / 2 / Math.max(1, pairings.length)));
  const duels = await arena.play({ stage: heat.stage, settings: recruiter.settings, pairings, games });
  const scoresOf = (army: Army) => duels.filter(({ armies }) => armies[0] === army).map(({ score }) => score);
  const ranking = entrants
    .map(({ army, scores }) => ({ army, scores: [...scores, ...scoresOf(army)] }))
    .filter(({ scores }) => scores.length > 1)
    .sort((a, b) => mean(b.scores) - mean(a.scores));
  return { ranking, games };
}

/** The model's favourites are often armies unlike any that it has seen, so some places go to those that have really won. */
function candidatesOf(hunt: Hunt): Army[] {
  const armies = [...hunt.winners.slice(0, PLACES_FOR_WINNERS), ...mostPromising(hunt)];
  return [...new Map(armies.map((army) => [hunt.market.keyOf(army), army])).values()].slice(0, HEATS[0].entrants);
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
function pairUp(recruiter: Recruiter, entrants: readonly Entrant[], count: number): Pairing[] {
  const opponents = Array.from({ length: count }, () => recruiter.army());
  return entrants.flatMap(({ army }) =>
    opponents.flatMap((shared): Pairing[] => {
      const opponent = shared !== undefined && recruiter.mayMeet(army, shared) ? shared : recruiter.opponent(army);
      return opponent === undefined ? [] : [[army, opponent]];
    }),
  );
}
