import { agentLabel } from '../../agents/spec.ts';
import { reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import { fewGames } from '../../findings/warnings.ts';
import type { Totals } from '../../play/run-tallies.ts';
import { COUNTS, INTERVAL } from '../../report/csv.ts';
import { listed } from '../../report/text.ts';
import { ALPHA } from '../../stats/intervals.ts';
import { playable } from '../common/keys.ts';
import { playEnough } from '../common/precision.ts';
import { rivalSeats, teamsAmong } from '../common/teams.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { pairCharts, tableCharts } from './charts.ts';
import { type MatchupsStudy, read, schema } from './keys.ts';
import { meetingsOf } from './meetings.ts';
import type { MatchupsRecord, MatchupTables, Verdict } from './record.ts';
import { BLANK, figureOf, intervalOf, type Score, scoreColumns, scoreOver } from './scores.ts';
import { balancedSeatings, namedSeatings, pairSeatings, type Seating } from './seatings.ts';
import { dominatedOf, edgesOf, standingsOf } from './standings.ts';
import { tableView } from './table-view.ts';
import { entrantScore, seatScore, type Table } from './tables.ts';
import { pairView, sampleSection } from './view.ts';

type Found = Findings<MatchupsRecord, MatchupTables>;

/** Up to the pairs of 24 entrants, every seating has its metrics and actions counted. More would fill the memory. */
const MOST_DETAILED = 24 * 23;
/** Charts of more seatings than this cannot be read, so the report then shows a few. */
const MOST_SHOWN = 30;
const SAMPLE = 6;

export default defineStudy({
  schema,
  read,
  run: (study: MatchupsStudy, scope: Scope) => (study.isByTable ? playTables : playPairs)(study, scope),
  tables: {
    matchups: { file: 'matchups.csv', columns: ['entrant', 'opponent', ...COUNTS, 'score', ...INTERVAL] },
    standings: {
      file: 'standings.csv',
      columns: ['entrant', 'score', ...INTERVAL, 'nash_share', 'nash_low', 'nash_high'],
    },
    seats: { file: 'seats.csv', columns: ['seat', 'score', ...INTERVAL, 'fair_share', 'verdict'] },
  },
  view(record, tables) {
    const view = record.tables ? tableView(record, record.tables, tables) : pairView(record, tables);
    const charts = () => (record.tables ? tableCharts : pairCharts)(record, tables, view.answer.headline);
    return { ...view, sections: [...view.sections, ...sampleSection(record)], charts };
  },
});

/** Plays every pair in both seatings. */
async function playPairs(study: MatchupsStudy, scope: Scope): Promise<Found> {
  const { entrants } = study;
  const { games, seed } = scope.experiment;
  const seatings = pairSeatings(entrants.length);
  const half = Math.ceil(games / 2);
  const widest = (totals: Totals[]) =>
    Math.max(
      ...meetingsOf(entrants, seatings, totals)
        .flat()
        .map(({ row }) => reachOf({ low: row.ci_low, high: row.ci_high })),
    );
  const counts = seatings.map((_, index) => (index % 2 === 0 ? half : games - half));
  const { totals, subjects, sample } = await playSeatings(study, seatings, counts, widest, scope);

  const meetings = meetingsOf(entrants, seatings, totals);
  const edges = edgesOf(meetings);
  const beats = edges.map((row) => row.map(({ isClear }) => isClear));
  const scores = scope.base.sides.map((_, side) => scoreOver(totals.flatMap(({ measures }) => measures[side] ?? [])));
  const { teams, rows, described } = seatsOf(study, scores, totals, scope);
  if (teams.some((team) => team.includes(0) && team.includes(1))) {
    scope.warn(
      `${listed(study.seats)} win and lose together, so the entrants of a pair never oppose each other. Set seats in matchups.`,
    );
  }
  const record: MatchupsRecord = {
    ...described,
    sample,
    beats: beats.map((row) => entrants.filter((_, other) => row[other])),
    dominated: dominatedOf(entrants, edges),
  };
  const conclusions = seatings
    .filter(([first, second]) => first < second)
    .map(([first, second]): Conclusion => {
      const { entrant, opponent, score, ci_low, ci_high } = meetings[first][second].row;
      const verdict = beats[first][second] ? 'ahead' : beats[second][first] ? 'behind' : 'undecided';
      return {
        name: `${entrant} against ${opponent}`,
        value: score,
        low: ci_low,
        high: ci_high,
        isRate: true,
        verdict,
      };
    });
  const matchups = meetings.flat().map(({ row }) => row);
  for (const warning of fewGames(matchups.map((row) => ({ games: row.games, wins: [row.wins] })))) scope.warn(warning);
  const tables = { matchups, standings: standingsOf(entrants, meetings, seed), seats: rows };
  return { tables, record, conclusions, subjects, poolsVariants: true };
}

/** Shares the games between seatings in which every entrant holds every seat equally often. */
async function playTables(study: MatchupsStudy, scope: Scope): Promise<Found> {
  const { entrants, seats } = study;
  const { games, seed } = scope.experiment;
  const groups = balancedSeatings(entrants.length, seats.length, games, seed);
  const seated = groups.flatMap((seatings, group) => seatings.map((seating) => ({ seating, group })));
  const sides = seats.map((side) => scope.base.sides.indexOf(side));
  const tablesOf = (totals: Totals[]) => seated.map((one, index): Table => ({ ...one, totals: totals[index] }));
  const scoresOf = (tables: Table[]) => entrants.map((_, entrant) => entrantScore(entrant, tables, sides));
  const widest = (totals: Totals[]) =>
    Math.max(...scoresOf(tablesOf(totals)).map((score) => reachOf(intervalOf(score))));
  const counts = seated.map((_, index) => Math.max(1, Math.ceil((games - index) / seated.length)));
  const { totals, subjects, sample } = await playSeatings(study, groups.flat(), counts, widest, scope);

  const tables = tablesOf(totals);
  const scores = scoresOf(tables);
  const { rows, described } = seatsOf(
    study,
    scope.base.sides.map((_, side) => seatScore(side, tables)),
    totals,
    scope,
  );
  const average = meanOf(scores);
  const verdicts = scores.map((score) => verdictOf(score, average, entrants.length));
  // Entrants at one table share their luck in ways that are not counted, so their intervals must not even overlap.
  const intervals = scores.map((score) => intervalOf(score));
  const record: MatchupsRecord = {
    ...described,
    sample,
    beats: intervals.map(({ low }) => entrants.filter((_, other) => low > intervals[other].high)),
    dominated: [],
    tables: { seatings: seated.length, isSampled: groups.length > 1, average, verdicts },
  };
  const standings = entrants
    .map((entrant, index) => ({
      entrant,
      ...scoreColumns(scores[index]),
      nash_share: BLANK,
      nash_low: BLANK,
      nash_high: BLANK,
    }))
    .sort((a, b) => b.score - a.score);
  const conclusions = entrants.map(
    (entrant, index): Conclusion => ({
      name: `score of ${entrant}`,
      ...figureOf(scores[index]),
      isRate: true,
      verdict: verdicts[index],
    }),
  );
  const samples = scores.map(({ count, mean }) => ({ games: Math.round(count), wins: [Math.round(count) * mean] }));
  for (const warning of fewGames(samples)) scope.warn(warning);
  return { tables: { standings, seats: rows }, record, conclusions, subjects, poolsVariants: true };
}

/** No two seatings share a game number, so they share no luck. The measures are the scores of all the sides. */
async function playSeatings(
  study: MatchupsStudy,
  seatings: readonly Seating[],
  counts: readonly number[],
  widest: (totals: Totals[]) => number,
  scope: Scope,
): Promise<{ totals: Totals[]; subjects: string[]; sample?: string[] }> {
  const named = namedSeatings(study, seatings);
  const measures = scope.base.sides.map((score) => ({ score }));
  const subjects = named.map(({ name }) => name);
  const every = Math.ceil(named.length / SAMPLE);
  const sample = named.length > MOST_SHOWN ? subjects.filter((_, index) => index % every === 0) : undefined;
  let next = 0;
  const jobs = named.map(({ name, patch }, index) => {
    const from = next;
    next += counts[index];
    const { variant } = playable(scope.base, name, patch);
    const detailed = Number(named.length <= MOST_DETAILED || index % every === 0);
    return { variants: [variant], measures, from, most: counts[index], detailed };
  });
  const totals = await playEnough(scope, jobs, (played) => widest(played.flat()), counts[0]);
  return { totals: totals.flat(), subjects, sample };
}

/** What the seats are worth, whoever sits there. `scores` are by side. */
function seatsOf(
  { entrants, seats }: MatchupsStudy,
  scores: readonly Score[],
  totals: readonly Totals[],
  { base }: Scope,
) {
  const teams = teamsAmong(rivalSeats(base), totals);
  const fairShare = teams.length > 1 ? meanOf(teams.map(([side]) => scores[side])) : null;
  const held = seats.map((side) => ({ side, score: scores[base.sides.indexOf(side)] }));
  const rows = held.map(({ side, score }) => ({
    seat: side,
    ...scoreColumns(score),
    fair_share: fairShare,
    verdict: verdictOf(score, fairShare, teams.length),
  }));
  const others = base.sides.flatMap((side, index) =>
    seats.includes(side) ? [] : { side, agent: agentLabel(base.variant.agents[index]) },
  );
  const sum = (count: (one: Totals) => number) => totals.reduce((all, one) => all + count(one), 0);
  const games = { games: sum((one) => one.games), unended: sum((one) => one.capped + one.errors) };
  const figures = held.map(({ side, score }) => ({ side, ...figureOf(score) }));
  return {
    teams,
    rows,
    described: { kind: 'matchups' as const, entrants, seats: figures, fairShare, others, ...games },
  };
}

function meanOf(scores: readonly Score[]): number | null {
  const known = scores.filter(({ count }) => count > 0);
  return known.length === 0 ? null : known.reduce((sum, { mean }) => sum + mean, 0) / known.length;
}

/** The 5% of false alarms is shared between all who are set against the line. Two can only be off it together. */
function verdictOf(score: Score, line: number | null, among: number): Verdict {
  const { low, high } = intervalOf(score, ALPHA / (among === 2 ? 1 : among));
  if (line === null || (low <= line && line <= high)) return 'undecided';
  return low > line ? 'ahead' : 'behind';
}
