import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import { marginText } from '../../report/differences.ts';
import { counted, type Estimate, formatFigure, formatRate, formatShare } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import { type MatchupRow, type MatchupsRecord, type MatchupTables, type StandingRow, scoreOf } from './record.ts';

/** More columns than this fit no page; the chart and the CSV have them all. */
const WIDEST_MATRIX = 8;
const NAMES_LISTED = 4;

export const SCORING = 'A win scores 1, and those who tie share one win.';

export const MORE_GAMES = 'To tell the leaders apart, play four times as many games, which halves every interval.';

export const shareOf = (row: StandingRow): Estimate => ({
  value: row.nash_share,
  low: row.nash_low,
  high: row.nash_high,
});

export function pairView(
  record: MatchupsRecord,
  { matchups = [], standings }: MatchupTables,
): Omit<StudyView, 'charts'> {
  const { headline, detail } = answerOf(record, standings);
  return {
    question: `Which of ${counted(record.entrants.length, 'entrant')} is the strongest?`,
    answer: { headline, detail: [detail, ...caveats(record)].join(' ') },
    sections: [standingsSection(record, standings), matrixSection(record, matchups, standings)],
  };
}

export function some(names: readonly string[]): string {
  const rest = names.length - NAMES_LISTED;
  return listed(rest > 1 ? [...names.slice(0, NAMES_LISTED), `${rest} more`] : names);
}

/** What an answer must say of the seats that no entrant held, and of the games that did not end. */
export function caveats({ others = [], fairShare, games = 0, unended = 0 }: MatchupsRecord): string[] {
  const held = others.map(({ side, agent }) => `${side} (played by ${agent})`);
  const share = fairShare ? `, so a fair share is ${formatShare(fairShare)}` : '';
  return [
    ...(held.length > 0 ? [`Also at the table: ${some(held)}${share}.`] : []),
    ...(unended > 0
      ? [`Only games that ended are judged: ${formatShare(unended / games)} were stopped or failed.`]
      : []),
  ];
}

function answerOf({ entrants, beats, dominated }: MatchupsRecord, standings: StandingRow[]): Answer {
  if (standings.every(({ score }) => score === null)) {
    return { headline: 'Undecided: no game was played to its end', detail: 'Read the warnings.' };
  }
  const champion = entrants.find((_, index) => beats[index].length === entrants.length - 1);
  const top = standings.find(({ entrant }) => entrant === champion) ?? standings[0];
  const { value, interval } = formatRate(scoreOf(top));
  const score = `${top.entrant} scored ${value} overall (95% interval ${interval})`;
  const needless = dominated.map(({ entrant }) => entrant);
  const aside =
    needless.length > 0 && entrants.length > 2
      ? `; ${some(needless)} ${needless.length > 1 ? 'are' : 'is'} dominated, since another does all as well or better`
      : '';
  if (champion !== undefined) {
    const rivals = entrants.length > 2 ? 'every other entrant' : standings.find((row) => row !== top)?.entrant;
    return { headline: `${champion} beats ${rivals}`, detail: `${score}${aside}.` };
  }
  if (!entrants.every((entrant) => beats.some((beaten) => beaten.includes(entrant)))) {
    return {
      headline: 'Undecided: no entrant clearly beats all the rest',
      detail: `${score}, the most of any${aside}. ${MORE_GAMES}`,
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
    [
      row.entrant,
      formatFigure(scoreOf(row), true).full,
      formatRate(shareOf(row)).full,
      betters.get(row.entrant) ?? '',
    ].slice(0, columns.length),
  );
  const seatScores = listed(seats.map((seat) => `${seat.side} scored ${formatFigure(seat, true).full}`));
  const notes = [
    `${SCORING} The best mix says how often to field each entrant against the best opposition.`,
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
    return row === undefined || row.score === null
      ? '–'
      : `${isClear(record, row) ? '' : '~'}${formatRate(scoreOf(row)).value}`;
  };
  const columns = [{ head: '', name: true }, ...order.map((head) => ({ head }))];
  const rows = order.map((entrant) => [entrant, ...order.map((opponent) => cell(entrant, opponent))]);
  return { heading, table: { columns, rows }, notes: [`${games} With ~, neither is clearly ahead.`] };
}

/** Whether either of the two clearly beats the other. */
export function isClear({ entrants, beats }: MatchupsRecord, { entrant, opponent }: MatchupRow): boolean {
  return beats[entrants.indexOf(entrant)].includes(opponent) || beats[entrants.indexOf(opponent)].includes(entrant);
}

export function sampleSection({ sample }: MatchupsRecord): Section[] {
  if (sample === undefined) return [];
  const note = `The seatings are too many to chart, so the sections on wins, length and damage show ${sample.length} of them as examples.`;
  return [{ heading: 'The seatings one by one', notes: [`${note} win-rates.csv has them all.`] }];
}
