import type { Totals } from '../../play/run-tallies.ts';
import type { Summary } from '../../stats/sample.ts';
import type { MatchupRow } from './record.ts';
import { scoreColumns, scoreOver } from './scores.ts';
import type { Seating } from './seatings.ts';

/** One entrant's games against another, both seatings together. */
export interface Meeting {
  row: MatchupRow;
  /** Its score in each seating that was played. */
  scores: Summary[];
}

/** By entrant and then opponent, with a gap where they are the same. A pair's two seatings follow one another. */
export function meetingsOf(
  entrants: readonly string[],
  seatings: readonly Seating[],
  totals: readonly Totals[],
): Meeting[][] {
  const meetings = entrants.map((): Meeting[] => []);
  for (const [index, [first, second]] of seatings.entries()) {
    const both = [totals[index], totals[index % 2 === 0 ? index + 1 : index - 1]];
    meetings[first][second] = meetingOf(entrants[first], entrants[second], both);
  }
  return meetings;
}

/** The entrant sat first in the first of `seatings`, and second in the second. */
function meetingOf(entrant: string, opponent: string, seatings: Totals[]): Meeting {
  const sum = (count: (totals: Totals, seat: number) => number) => count(seatings[0], 0) + count(seatings[1], 1);
  const [games, capped, errors] = (['games', 'capped', 'errors'] as const).map((key) => sum((totals) => totals[key]));
  const [wins, draws] = (['wins', 'draws'] as const).map((key) => sum((totals, seat) => totals[key][seat]));
  const scores = seatings.flatMap(({ measures }, seat) => measures[seat] ?? []);
  const losses = games - wins - draws - capped - errors;
  return {
    scores,
    row: { entrant, opponent, games, wins, losses, draws, capped, errors, ...scoreColumns(scoreOver(scores)) },
  };
}
