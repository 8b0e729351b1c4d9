// Scores where whole tables are seated.

import { sampleVariance } from 'simple-statistics';
import type { Totals } from '../../play/run-tallies.ts';
import { ALPHA, criticalValue } from '../../stats/intervals.ts';
import { hasSharedWins } from '../common/teams.ts';
import { type Part, type Score, scoreOver } from './scores.ts';
import type { Seating } from './seatings.ts';

/** In a seating with fewer games than this, it may be luck that none ended. */
const LEAST_TO_MISS = 10;

/** A seating's games. Its measures are the scores of the sides, in their order. */
export interface Table {
  seating: Seating;
  /** The index of its balanced group of seatings. */
  group: number;
  totals: Totals;
}

/** `sides` has the side of each seat. */
export function entrantScore(entrant: number, tables: readonly Table[], sides: readonly number[]): Score {
  const seatsOf = ({ seating }: Table) => sides.filter((_, seat) => seating[seat] === entrant);
  const own = tables.filter((table) => seatsOf(table).length > 0);
  const hasEnded = new Set(own.filter(({ totals }) => totals.measures[0]?.count > 0).flatMap(seatsOf));
  const isOneWinner = !tables.some(({ totals }) => hasSharedWins(totals));
  const counted = own.filter((table) => isTelling(table) || seatsOf(table).some((side) => !hasEnded.has(side)));
  return overGroups(counted, (table) => {
    const held = seatsOf(table).map((side) => table.totals.measures[side]);
    const [{ count }, weight] = [held[0], held.length];
    const sum = held.reduce((total, { mean }) => total + mean, 0);
    // Its seats' scores come from the same games, so the spread of their sum is only bounded.
    const inStep = held.reduce((total, { variance }) => total + Math.sqrt(variance), 0) ** 2;
    const asOne = isOneWinner && count > 1 ? Math.max(0, (sum * (1 - sum) * count) / (count - 1)) : Infinity;
    return { count, weight, mean: sum / weight, variance: Math.min(inStep, asOne) / weight ** 2 };
  });
}

export function seatScore(side: number, tables: readonly Table[]): Score {
  return overGroups(tables.filter(isTelling), ({ totals }) => totals.measures[side]);
}

function isTelling({ totals }: Table): boolean {
  return totals.measures[0]?.count > 0 || totals.games >= LEAST_TO_MISS;
}

/** Where the groups were drawn at random, the spread between them shows the luck of the draw and of the dice together. */
function overGroups(tables: readonly Table[], partOf: (table: Table) => Part): Score {
  const score = scoreOver(tables.map(partOf));
  const means = [...new Set(tables.map(({ group }) => group))]
    .map((group) => scoreOver(tables.filter((table) => table.group === group).map(partOf)))
    .flatMap(({ count, mean }) => (count > 0 ? mean : []));
  if (means.length < 2) return score;
  const widening = (criticalValue(ALPHA, means.length - 1) / criticalValue()) ** 2;
  return {
    ...score,
    variance: Math.max(score.variance, (score.count * widening * sampleVariance(means)) / means.length),
  };
}
