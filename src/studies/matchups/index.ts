import { estimateOf, reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import { fewGames } from '../../findings/warnings.ts';
import type { Totals } from '../../play/run-tallies.ts';
import { COUNTS, INTERVAL } from '../../report/csv.ts';
import { playable } from '../common/keys.ts';
import { playEnough } from '../common/precision.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { matchupsCharts } from './charts.ts';
import { type MatchupsStudy, type Pair, pairsOf, read, schema } from './keys.ts';
import { meetingsOf, pooled } from './meetings.ts';
import type { MatchupsRecord, MatchupTables } from './record.ts';
import { dominatedOf, edgesOf, standingsOf } from './standings.ts';
import { matchupsView } from './view.ts';

export default defineStudy({
  schema,
  read,
  run,
  tables: {
    matchups: { file: 'matchups.csv', columns: ['entrant', 'opponent', ...COUNTS, 'score', ...INTERVAL] },
    standings: {
      file: 'standings.csv',
      columns: ['entrant', 'score', ...INTERVAL, 'nash_share', 'nash_low', 'nash_high'],
    },
  },
  view: (record, tables) => ({ ...matchupsView(record, tables), charts: () => matchupsCharts(record, tables) }),
});

/** Plays every pair in both seatings. No two seatings share a game number, so the matrix's cells share no luck. */
async function run(study: MatchupsStudy, scope: Scope): Promise<Findings<MatchupsRecord, MatchupTables>> {
  const { entrants, seats } = study;
  const pairs = pairsOf(study);
  const variantOf = ({ name, patch }: Pair['seatings'][number]) => playable(scope.base, name, patch).variant;
  const { games, seed } = scope.experiment;
  const half = Math.ceil(games / 2);
  const measures = seats.map((score) => ({ score }));
  const jobs = pairs.flatMap(({ seatings: [ahead, behind] }, index) => [
    { variants: [variantOf(ahead)], measures, from: index * games },
    { variants: [variantOf(behind)], measures, from: index * games + half, most: games - half },
  ]);
  const widest = (totals: Totals[][]) =>
    Math.max(
      ...meetingsOf(entrants, pairs, totals)
        .flat()
        .map(({ row }) => reachOf({ low: row.ci_low, high: row.ci_high })),
    );
  const totals = await playEnough(scope, jobs, widest, half);

  const meetings = meetingsOf(entrants, pairs, totals);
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
