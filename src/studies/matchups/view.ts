import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import { marginText } from '../../report/differences.ts';
import { counted, type Estimate, formatFigure, formatRate } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import type { MatchupRow, MatchupsRecord, MatchupTables, StandingRow } from './record.ts';

/** More columns than this fit no page; the chart and the CSV have them all. */
const WIDEST_MATRIX = 8;
const NAMES_LISTED = 4;

export const scoreOf = (row: MatchupRow | StandingRow): Estimate => ({
  value: row.score,
  low: row.ci_low,
  high: row.ci_high,
});
export const shareOf = (row: StandingRow): Estimate => ({
  value: row.nash_share,
  low: row.nash_low,
  high: row.nash_high,
});

export function matchupsView(
  record: MatchupsRecord,
  { matchups, standings }: MatchupTables,
): Omit<StudyView, 'charts'> {
  return {
    question: `Which of ${counted(record.entrants.length, 'entrant')} is the strongest?`,
    answer: matchupsAnswer(record, standings),
    sections: [standingsSection(record, standings), matrixSection(record, matchups, standings)],
  };
}

function some(names: readonly string[]): string {
  const rest = names.length - NAMES_LISTED;
  return listed(rest > 1 ? [...names.slice(0, NAMES_LISTED), `${rest} more`] : names);
}

export function matchupsAnswer({ entrants, beats, dominated }: MatchupsRecord, standings: StandingRow[]): Answer {
  const champion = entrants.find((_, index) => beats[index].length === entrants.length - 1);
  const top = standings.find(({ entrant }) => entrant === champion) ?? standings[0];
  const { value, interval } = formatRate(scoreOf(top));
  const score = `${top.entrant} scored ${value} overall (95% interval ${interval})`;
  const needless = dominated.map(({ entrant }) => entrant);
  const aside =
    needless.length > 0 && entrants.length > 2
      ? `; ${some(needless)} ${needless.length > 1 ? 'are' : 'is'} dominated`
      : '';
  if (champion !== undefined) {
    const rivals = entrants.length > 2 ? 'every other entrant' : standings.find((row) => row !== top)?.entrant;
    return { headline: `${champion} beats ${rivals}`, detail: `${score}${aside}.` };
  }
  if (!entrants.every((entrant) => beats.some((beaten) => beaten.includes(entrant)))) {
    return {
      headline: 'Undecided: no entrant clearly beats all the rest',
      detail: `${score}, the most of any${aside}.`,
    };
  }
  const mix = standings.filter((row) => row.nash_share > 0).sort((a, b) => b.nash_share - a.nash_share);
  const shares = some(mix.map((row) => `${row.entrant} ${formatRate(shareOf(row)).full}`));
  return {
    headline: 'No entrant is best: each loses to another',
    detail: `The mix that loses to none is ${shares}${aside}.`,
  };
}

function standingsSection({ dominated, seats }: MatchupsRecord, standings: StandingRow[]): Section {
  const betters = new Map(dominated.map(({ entrant, by }) => [entrant, some(by)]));
  const columns = [
    { head: 'Entrant', name: true },
    { head: 'Score (95% interval)' },
    { head: 'Share of the best mix' },
    ...(betters.size > 0 ? [{ head: 'Dominated by', name: true }] : []),
  ];
  const rows = standings.map((row) =>
    [row.entrant, formatRate(scoreOf(row)).full, formatRate(shareOf(row)).full, betters.get(row.entrant) ?? ''].slice(
      0,
      columns.length,
    ),
  );
  const seatScores = listed(seats.map((seat) => `${seat.side} scored ${formatFigure(seat, true).full}`));
  const notes = [
    'A win scores 1 and a draw ½. The best mix says how often to field each entrant against the best opposition.',
    `Whoever sat there, ${seatScores}. Every pair played both seatings, so a seat's edge favours no entrant.`,
  ];
  return { heading: 'Standings', table: { columns, rows }, notes };
}

function matrixSection(record: MatchupsRecord, matchups: MatchupRow[], standings: StandingRow[]): Section {
  const heading = 'Score of each row against each column';
  const reach = Math.max(...matchups.map((row) => (row.ci_high - row.ci_low) / 2));
  const doubt = marginText(Number(reach.toPrecision(2)), true);
  const games = `Each pair played ${counted(matchups[0].games, 'game')}, and no score is less sure than ±${doubt}.`;
  if (standings.length > WIDEST_MATRIX)
    return { heading, notes: [`${games} The chart and matchups.csv have every pair.`] };
  const order = standings.map(({ entrant }) => entrant);
  const cell = (entrant: string, opponent: string) => {
    const row = matchups.find((candidate) => candidate.entrant === entrant && candidate.opponent === opponent);
    return row === undefined ? '–' : `${isClear(record, row) ? '' : '~'}${formatRate(scoreOf(row)).value}`;
  };
  const columns = [{ head: '', name: true }, ...order.map((head) => ({ head }))];
  const rows = order.map((entrant) => [entrant, ...order.map((opponent) => cell(entrant, opponent))]);
  return { heading, table: { columns, rows }, notes: [`${games} With ~, neither is clearly ahead.`] };
}

/** Whether either of the two clearly beats the other. */
export function isClear({ entrants, beats }: MatchupsRecord, { entrant, opponent }: MatchupRow): boolean {
  return beats[entrants.indexOf(entrant)].includes(opponent) || beats[entrants.indexOf(opponent)].includes(entrant);
}
