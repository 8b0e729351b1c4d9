// What a handful of real games should show if the model is right. Normal curves are wrong for so few.

import { max, min, sum } from 'simple-statistics';
import type { Dice } from '../../engine/dice.ts';
import type { Bin } from '../../stats/histogram.ts';
import { criticalValue } from '../../stats/intervals.ts';

/** A gap counts as one that the playtests could show if they would show it this often. */
const POWER = 0.8;
const GAP_STEPS = 200;
const MOST_DRAWS = 20_000;
const LEAST_DRAWS = 4000;
const MOST_ROLLS = 5_000_000;

export interface Prediction {
  expected: number;
  /** Both ends count as consistent. */
  low: number;
  high: number;
  chance: number;
  gap: number | null;
}

/** `games` real games of one set-up, which the side won `wins` times in `played` simulated ones. */
export interface WinsPart {
  games: number;
  wins: number;
  played: number;
}

/** The exact chance of each number of wins. A simulated rate is itself a little uncertain, so each part is beta-binomial. */
export function predictWins(parts: readonly WinsPart[], observed: number, alpha: number): Prediction {
  const chances = parts
    .map(({ games, wins, played }) =>
      fromRatios(games, (k) => ((games - k) * (k + wins + 0.5)) / ((k + 1) * (games - k - 1 + played - wins + 0.5))),
    )
    .reduce(convolved);
  const games = chances.length - 1;
  const atMost = (count: number) => sum(chances.slice(0, count + 1));
  const atLeast = (count: number) => sum(chances.slice(count));
  const low = chances.findIndex((_, count) => atMost(count) > alpha / 2);
  const high = chances.findLastIndex((_, count) => atLeast(count) > alpha / 2);
  const expected = sum(parts.map((part) => (part.games * part.wins) / part.played));
  const chance = Math.min(1, 2 * atMost(observed), 2 * atLeast(observed));
  return { expected, low, high, chance, gap: gapInRate(games, expected / games, low, high) };
}

/** The chances of 0 to `most`, from the ratio of each to the one before. In logarithms, since they span a huge range. */
function fromRatios(most: number, ratio: (count: number) => number): number[] {
  const logs = [0];
  for (let count = 0; count < most; count++) logs.push(logs[count] + Math.log(ratio(count)));
  const peak = Math.max(...logs);
  const weights = logs.map((log) => Math.exp(log - peak));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

function convolved(first: number[], second: number[]): number[] {
  const all = new Array<number>(first.length + second.length - 1).fill(0);
  for (const [i, a] of first.entries()) for (const [j, b] of second.entries()) all[i + j] += a * b;
  return all;
}

/** The least distance from `rate` at which a true rate would be caught, whichever side it lay on that has the room. */
function gapInRate(games: number, rate: number, low: number, high: number): number | null {
  const isCaught = (truth: number) => {
    const chances = fromRatios(games, (k) => ((games - k) * truth) / ((k + 1) * (1 - truth)));
    return 1 - sum(chances.slice(low, high + 1)) >= POWER;
  };
  for (let step = 1; step < GAP_STEPS; step++) {
    const truths = [rate - step / GAP_STEPS, rate + step / GAP_STEPS].filter((truth) => truth > 0 && truth < 1);
    if (truths.length > 0 && truths.every(isCaught)) return step / GAP_STEPS;
  }
  return null;
}

/** `games` real games of one set-up, and each simulated game's total. */
export interface MeanPart {
  games: number;
  bins: readonly Bin[];
  mean: number;
  variance: number;
}

/** Draws as many simulated games as there were real ones, many times over. */
export function predictMean(parts: readonly MeanPart[], observed: number, alpha: number, dice: Dice): Prediction {
  const games = sum(parts.map((part) => part.games));
  const expected = sum(parts.map((part) => part.games * part.mean)) / games;
  const drawers = parts.map(({ bins }) => drawerOf(bins, dice));
  const luck = sum(parts.map((part) => part.games * part.variance));
  // The simulated means are a little uncertain too.
  const doubt = sum(parts.map((part, at) => (part.games ** 2 * part.variance) / drawers[at].size));
  const widening = luck === 0 ? 1 : Math.sqrt(1 + doubt / luck);

  const draws = Math.max(LEAST_DRAWS, Math.min(MOST_DRAWS, Math.floor(MOST_ROLLS / games)));
  const means = Float64Array.from({ length: draws }, () => {
    let total = 0;
    for (const [at, part] of parts.entries()) for (let game = 0; game < part.games; game++) total += drawers[at].draw();
    return total / games;
  }).sort();
  // Widening never leads past the least or the most that a game gave.
  const least = sum(parts.map((part) => part.games * min(part.bins.map(({ from }) => from)))) / games;
  const most = sum(parts.map((part) => part.games * max(part.bins.map(({ from, to }) => to ?? from)))) / games;
  const widened = means.map((mean) => Math.min(most, Math.max(least, expected + (mean - expected) * widening)));
  // Equal means may have been added up in different orders.
  const slack = 1e-9 * Math.max(1, Math.abs(expected));
  const tail = Math.floor((alpha / 2) * draws);
  const snapped = (end: number) => (Math.abs(end - observed) <= slack ? observed : end);
  const [low, high] = [snapped(widened[tail]), snapped(widened[draws - 1 - tail])];
  const share = (isBeyond: (mean: number) => boolean) => widened.filter(isBeyond).length / draws;
  const chance = Math.min(
    1,
    2 * share((mean) => mean <= observed + slack),
    2 * share((mean) => mean >= observed - slack),
  );
  const gap = Math.max(high - expected, expected - low) + (criticalValue(2 * (1 - POWER)) * Math.sqrt(luck)) / games;
  return { expected, low, high, chance, gap };
}

function drawerOf(bins: readonly Bin[], dice: Dice) {
  let size = 0;
  const ends = bins.map(({ count }) => (size += count));
  const draw = () => {
    const game = dice.roll(size);
    let [first, last] = [0, bins.length - 1];
    while (first < last) {
      const middle = (first + last) >> 1;
      if (ends[middle] < game) first = middle + 1;
      else last = middle;
    }
    const { from, to } = bins[first];
    // Where the game stands among those of its bin spreads them evenly over it.
    return to === null ? from : to - ((to - from) * (ends[first] - game + 0.5)) / bins[first].count;
  };
  return { size, draw };
}
