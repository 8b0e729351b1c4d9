import type { Totals } from '../../play/run-tallies.ts';
import { shareInterval } from '../../stats/intervals.ts';
import type { Summary } from '../../stats/sample.ts';
import type { Pair } from './keys.ts';
import type { MatchupRow } from './record.ts';

/** One entrant's games against another, both seatings together. */
export interface Meeting {
  row: MatchupRow;
  score: Summary;
}

/** By entrant and then opponent, with a gap where they are the same. `totals` has two jobs for each pair. */
export function meetingsOf(entrants: readonly string[], pairs: readonly Pair[], totals: Totals[][]): Meeting[][] {
  const meetings = entrants.map((): Meeting[] => []);
  for (const [index, { first, second }] of pairs.entries()) {
    const [[ahead], [behind]] = totals.slice(2 * index);
    meetings[first][second] = meetingOf(entrants[first], entrants[second], [ahead, behind]);
    meetings[second][first] = meetingOf(entrants[second], entrants[first], [behind, ahead]);
  }
  return meetings;
}

/** The entrant sat first in the first of `seatings`, and second in the second. */
function meetingOf(entrant: string, opponent: string, seatings: Totals[]): Meeting {
  const sum = (count: (totals: Totals, seat: number) => number) => count(seatings[0], 0) + count(seatings[1], 1);
  const [games, capped, errors] = (['games', 'capped', 'errors'] as const).map((key) => sum((totals) => totals[key]));
  const [wins, draws] = (['wins', 'draws'] as const).map((key) => sum((totals, seat) => totals[key][seat]));
  const score = pooled(seatings.flatMap(({ measures }, seat) => measures[seat] ?? []));
  const { low, high } = shareInterval(score);
  const losses = games - wins - draws - capped - errors;
  return {
    score,
    row: {
      entrant,
      opponent,
      games,
      wins,
      losses,
      draws,
      capped,
      errors,
      score: score.mean,
      ci_low: low,
      ci_high: high,
    },
  };
}

/** Groups of fixed sizes as one sample. What differs between the groups, such as a seat's edge, is no luck. */
export function pooled(groups: readonly Summary[]): Summary {
  const sum = (term: (group: Summary) => number) => groups.reduce((total, group) => total + term(group), 0);
  const count = sum((group) => group.count);
  const mean = sum((group) => group.count * group.mean) / count;
  const freedom = count - groups.length;
  // With one game to a group, luck cannot be told from the rest.
  const variance = freedom > 0 ? sum((group) => (group.count - 1) * group.variance) / freedom : mean * (1 - mean);
  return { count, mean, variance };
}
