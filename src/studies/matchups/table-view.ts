import { possessive } from '../../input/measures.ts';
import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import { counted, formatFigure, formatShare } from '../../report/numbers.ts';
import { type MatchupsRecord, type MatchupTables, type SeatRow, scoreOf, type Verdict } from './record.ts';
import { caveats, MORE_GAMES, SCORING, some } from './view.ts';

type Tables = NonNullable<MatchupsRecord['tables']>;

const VERDICTS: Record<Verdict, string> = { ahead: 'above', behind: 'below', undecided: 'undecided' };

export function tableView(
  record: MatchupsRecord,
  tables: Tables,
  { standings, seats = [] }: MatchupTables,
): Omit<StudyView, 'charts'> {
  const line = lineName(record);
  const rows = standings.map((row) => [
    row.entrant,
    formatFigure(scoreOf(row), true).full,
    VERDICTS[tables.verdicts[record.entrants.indexOf(row.entrant)]],
  ]);
  const columns = (head: string, against: string) => [
    { head, name: true },
    { head: 'Score (95% interval)' },
    { head: `Against ${against}`, name: true },
  ];
  const seatRows = seats.map((row) => [row.seat, formatFigure(scoreOf(row), true).full, VERDICTS[row.verdict]]);
  const bySeat: Section = {
    heading: 'Each seat, whoever sat there',
    table: { columns: columns('Seat', 'a fair share'), rows: seatRows },
  };
  return {
    question: `Which of ${counted(record.entrants.length, 'entrant')} is the strongest, over all seatings?`,
    answer: answerOf(record, tables, { standings, seats }),
    sections: [
      {
        heading: 'Standings',
        table: { columns: columns('Entrant', line), rows },
        notes: [`${SCORING} ${seatingsText(record, tables)}`],
      },
      ...(record.fairShare === null ? [] : [bySeat]),
    ],
  };
}

/** The entrants' average is a fair share only where they hold all the seats of rivals. */
export function lineName({ fairShare, others = [] }: MatchupsRecord): string {
  return fairShare === null || others.length > 0 ? 'the average' : 'a fair share';
}

function seatingsText({ games = 0, entrants, seats }: MatchupsRecord, { seatings, isSampled }: Tables): string {
  const which = isSampled
    ? `${counted(seatings, 'seating')} drawn at random, and the intervals allow for the draw`
    : `all ${counted(seatings, 'seating')}`;
  const repeats =
    entrants.length < seats.length ? ' Some held several seats at once; the score is that of one seat.' : '';
  return `${counted(games, 'game')} were shared between ${which}. Every entrant held every seat equally often.${repeats}`;
}

function answerOf(
  record: MatchupsRecord,
  { average, verdicts }: Tables,
  { standings, seats = [] }: MatchupTables,
): Answer {
  const { entrants, beats } = record;
  if (average === null) return { headline: 'Undecided: no game was played to its end', detail: 'Read the warnings.' };
  const [top] = standings;
  const beaten = beats[entrants.indexOf(top.entrant)];
  const leaders = standings.map(({ entrant }) => entrant).filter((entrant) => !beaten.includes(entrant));
  const { value, interval } = formatFigure(scoreOf(top), true);
  const line = `${lineName(record)} of ${formatShare(average)}`;
  const off = (['ahead', 'behind'] as const).flatMap((verdict) => {
    const names = leaders.concat(beaten).filter((entrant) => verdicts[entrants.indexOf(entrant)] === verdict);
    return names.length > 0 ? `Clearly ${VERDICTS[verdict]} ${lineName(record)}: ${some(names)}.` : [];
  });
  const rest = [...off, seatText(seats), ...caveats(record)].filter(Boolean);
  if (leaders.length === 1) {
    const headline = `${top.entrant} is the strongest over all seatings: it scores ${value}, against ${line}`;
    return { headline, detail: [`The 95% interval is ${interval}.`, ...rest].join(' ') };
  }
  const headline =
    beaten.length > 0
      ? `${some(leaders)} are the strongest, and it is undecided which comes first`
      : 'Undecided: no entrant is clearly the strongest';
  const figure = `${top.entrant} scored the most: ${value} (95% interval ${interval}), against ${line}. ${MORE_GAMES}`;
  return { headline, detail: [figure, ...rest].join(' ') };
}

function seatText(seats: readonly SeatRow[]): string {
  const gap = ({ score, fair_share }: SeatRow) => Math.abs(score - (fair_share ?? score));
  const [worst] = seats.filter(({ verdict }) => verdict !== 'undecided').sort((a, b) => gap(b) - gap(a));
  if (worst === undefined) return '';
  return `The seat matters too: ${possessive(worst.seat)} score was ${formatFigure(scoreOf(worst), true).full}, whoever sat there.`;
}
