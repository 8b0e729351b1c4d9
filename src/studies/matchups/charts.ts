import { atBothWidths, chart, LABEL_LINES, labelKeys, TIP } from '../../report/charts/chart.ts';
import { dotChart } from '../../report/charts/dot-chart.ts';
import { INK, LINE_HEIGHT, MUTED, SIZE, WIDTH } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { counted, formatRate, formatShare } from '../../report/numbers.ts';
import { plain } from '../../report/text.ts';
import {
  type MatchupRow,
  type MatchupsRecord,
  type MatchupTables,
  type SeatRow,
  type StandingRow,
  scoreOf,
} from './record.ts';
import { lineName } from './table-view.ts';
import { isClear, SCORING, shareOf } from './view.ts';

const LABEL_WIDTH = 170;
const WIDEST_CELL = 90;
const ROOMY_CELL = 44;
/** Below this, a cell has no room for a figure. */
const NARROWEST_FIGURE = 18;
/** Orange to blue, which every kind of colour blindness tells apart; pale enough for dark figures throughout. */
const COLOURS = { range: ['#f0a254', '#f7f7f7', '#67a9dc'], interpolate: 'rgb' as const };

export function pairCharts(
  record: MatchupsRecord,
  { matchups = [], standings }: MatchupTables,
  title: string,
): Chart[] {
  const ended = matchups.filter(({ score }) => score !== null);
  if (ended.length === 0) return [];
  const matrix = atBothWidths((whole) => matrixChart(record, ended, standings, title, whole));
  const [first, second] = standings;
  const best = first.ci_low > second.ci_high ? `${first.entrant} has` : 'No entrant clearly has';
  const heading = {
    name: 'standings',
    title: `${best} the best overall score`,
    notes: ['Mean score against all the others.'],
  };
  return [matrix, ...scoreChart(heading, standings, record.fairShare), mixChart(standings)];
}

export function tableCharts(record: MatchupsRecord, { standings, seats = [] }: MatchupTables, title: string): Chart[] {
  const { fairShare, tables } = record;
  const heading = { name: 'standings', title, notes: ['Mean score over all seats.'] };
  const uneven = seats.some(({ verdict }) => verdict !== 'undecided');
  const bySeat = {
    name: 'seats',
    title: uneven ? 'The seats are uneven' : 'No seat clearly has an edge',
    notes: ["Each seat's score, whoever sat there."],
  };
  return [
    ...scoreChart(heading, standings, tables?.average, lineName(record)),
    ...(fairShare === null ? [] : scoreChart(bySeat, seats, fairShare)),
  ];
}

/** Columns go by rank and not by name, so that long names need no slanted text. */
function matrixChart(
  record: MatchupsRecord,
  matchups: MatchupRow[],
  standings: StandingRow[],
  title: string,
  whole: number,
): Chart {
  const ranks = new Map(standings.map(({ entrant }, index) => [entrant, index + 1]));
  const label = (entrant: string) => `${ranks.get(entrant)}. ${entrant}`;
  const rowKeys = labelKeys([...ranks.keys()].map(label), LABEL_WIDTH);
  const fitting = (width: number) => Math.min(WIDEST_CELL, Math.floor((width - rowKeys.width - 10) / ranks.size));
  const isRoomy = fitting(WIDTH) >= ROOMY_CELL;
  // On a phone the cells keep room for the same figures, and the picture shrinks if it must.
  const cell = Math.max(fitting(whole), Math.min(fitting(WIDTH), isRoomy ? ROOMY_CELL : ROOMY_CELL / 2));
  const hasFigures = cell >= NARROWEST_FIGURE;
  // A record of format 1 has no fair share, and its two seats' mean is the nearest thing.
  const fair = record.fairShare || record.seats.reduce((sum, { value }) => sum + (value ?? 0) / 2, 0) || 0.5;
  const scale = {
    ...COLOURS,
    domain: [0, fair, Math.max(Math.min(1, 2 * fair), ...matchups.map(({ score }) => score))],
  };
  const values = matchups.map((row) => {
    const { value, full } = formatRate(scoreOf(row));
    return {
      row: rowKeys.keyOf(label(row.entrant)),
      column: ranks.get(row.opponent),
      score: row.score,
      figure: isRoomy ? `${isClear(record, row) ? '' : '~'}${value}` : String(Math.round(100 * row.score)),
      tip: plain(`${row.entrant} against ${row.opponent}: ${full}, from ${counted(row.games, 'game')}`),
    };
  });
  const reach = Math.max(...matchups.map((row) => (row.ci_high - row.ci_low) / 2));
  const notes = [
    `The score of each row against each column${isRoomy || !hasFigures ? '' : ', per cent'}, over both seatings: blue is above a fair share of ${formatShare(fair)}, and orange below.`,
    `No 95% interval is wider than ±${formatShare(reach)}.`,
    values.some(({ figure }) => figure.startsWith('~')) ? 'With ~, neither is clearly ahead.' : '',
  ];
  const bare = { domain: false, ticks: false, grid: false, labelColor: INK, labelFontSize: SIZE.label };
  const labelOffset = { expr: `(1 - length(${LABEL_LINES})) * ${LINE_HEIGHT / 2}` };
  return chart(
    { name: 'matchups', title, notes },
    {
      values,
      width: { step: cell },
      height: { step: Math.max(rowKeys.lines * LINE_HEIGHT + 6, Math.min(40, cell)) },
      encoding: {
        x: {
          field: 'column',
          type: 'ordinal',
          axis: { ...bare, title: 'Opponent, by rank', orient: 'top', labelAngle: 0, labelOverlap: true },
        },
        y: {
          field: 'row',
          type: 'ordinal',
          axis: { ...bare, title: null, aria: false, labelExpr: LABEL_LINES, labelOffset },
        },
      },
      layer: [
        {
          mark: { type: 'rect', stroke: 'white', strokeWidth: hasFigures ? 2 : 0.5 },
          encoding: { color: { field: 'score', type: 'quantitative', scale, legend: null }, ...TIP },
        },
        {
          transform: [{ filter: String(hasFigures) }],
          mark: { type: 'text', color: INK, fontSize: isRoomy ? SIZE.label : SIZE.small - 2, aria: false },
          encoding: { text: { field: 'figure' }, tooltip: TIP.tooltip },
        },
      ],
    },
  );
}

function scoreChart(
  { name, title, notes }: { name: string; title: string; notes: string[] },
  rows: readonly (StandingRow | SeatRow)[],
  line: number | null | undefined,
  meaning = 'a fair share',
): Chart[] {
  const dots = rows
    .filter(({ score }) => score !== null)
    .map((row) => ({
      ...scoreOf(row),
      label: 'seat' in row ? row.seat : row.entrant,
      colour: MUTED,
      reference: line ?? undefined,
    }));
  const more = [SCORING, 'The bars are 95% intervals.', line ? `The dashed line is ${meaning}.` : ''];
  return dots.length === 0
    ? []
    : [dotChart({ name, title, notes: [...notes, ...more], dots, axis: 'Score', rates: true })];
}

function mixChart(standings: StandingRow[]): Chart {
  const sure = standings.filter((row) => row.nash_low > 0).length;
  const title =
    sure === 0
      ? 'The best mix is undecided'
      : `${sure} of ${standings.length} entrants clearly ${sure > 1 ? 'belong' : 'belongs'} in the best mix`;
  const dots = standings.map((row) => ({ ...shareOf(row), label: row.entrant, colour: MUTED }));
  const notes = [
    'How often to field each entrant against the best opposition (the Nash equilibrium), with 95% intervals.',
  ];
  return dotChart({ name: 'equilibrium', title, notes, dots, axis: 'Share of games', rates: true, domain: [0, 1] });
}
