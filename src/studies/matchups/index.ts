import { estimateOf, reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import { fewGames } from '../../findings/warnings.ts';
import type { Totals } from '../../play/run-tallies.ts';
import { playEnough } from '../common/precision.ts';
import type { Findings, Scope } from '../study.ts';
import type { MatchupsStudy } from './keys.ts';
import { meetingsOf, pooled } from './meetings.ts';
import type { MatchupsRecord } from './record.ts';
import { dominatedOf, edgesOf, standingsOf } from './standings.ts';

/** Plays every pair in both seatings. No two seatings share a game number, so the matrix's cells share no luck. */
export async function matchups(study: MatchupsStudy, scope: Scope): Promise<Findings> {
  const { entrants, seats, pairs } = study;
  const { games, seed } = scope.experiment;
  const half = Math.ceil(games / 2);
  const measures = seats.map((score) => ({ score }));
  const jobs = pairs.flatMap(({ seatings: [ahead, behind] }, index) => [
    { variants: [ahead], measures, from: index * games },
    { variants: [behind], measures, from: index * games + half, most: games - half },
  ]);
  const widest = (totals: Totals[][]) =>
    Math.max(
      ...meetingsOf(study, totals)
        .flat()
        .map(({ row }) => reachOf({ low: row.ci_low, high: row.ci_high })),
    );
  const totals = await playEnough(scope, jobs, widest, half);

  const meetings = meetingsOf(study, totals);
  const edges = edgesOf(meetings);
  const beats = edges.map((row) => row.map(({ isClear }) => isClear));
  const record: MatchupsRecord = {
    kind: 'matchups',
    entrants,
    beats: beats.map((row) => entrants.filter((_, other) => row[other])),
    dominated: dominatedOf(entrants, edges),
    seats: measures.map((measure, seat) => {
      const summary = pooled(totals.flatMap(([played]) => played.measures[seat] ?? []));
      return { side: measure.score, ...estimateOf(measure, summary) };
    }),
  };
  const conclusions = pairs.map(({ first, second }): Conclusion => {
    const { entrant, opponent, score, ci_low, ci_high } = meetings[first][second].row;
    const verdict = beats[first][second] ? 'ahead' : beats[second][first] ? 'behind' : 'undecided';
    return { name: `${entrant} against ${opponent}`, value: score, low: ci_low, high: ci_high, isRate: true, verdict };
  });
  const tables = { matchups: meetings.flat().map(({ row }) => row), standings: standingsOf(entrants, meetings, seed) };
  for (const warning of fewGames(tables.matchups.map((row) => ({ games: row.games, wins: [row.wins] }))))
    scope.warn(warning);
  return { tables, record, conclusions, poolsVariants: true };
}
