import { atBothWidths, chart, LABEL_LINES, labelKeys, TIP } from '../../report/charts/chart.ts';
import { dotChart } from '../../report/charts/dot-chart.ts';
import { INK, LINE_HEIGHT, MUTED, SIZE, WIDTH } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { counted, formatRate, formatShare } from '../../report/numbers.ts';
import { plain } from '../../report/text.ts';
import type { MatchupRow, MatchupsRecord, MatchupTables, StandingRow } from './record.ts';
import { isClear, matchupsAnswer, scoreOf, shareOf } from './view.ts';

const LABEL_WIDTH = 170;
const WIDEST_CELL = 90;
const ROOMY_CELL = 44;
/** Orange to blue, which every kind of colour blindness tells apart; pale enough for dark figures throughout. */
const SCORES = { domain: [0, 0.5, 1], range: ['#f0a254', '#f7f7f7', '#67a9dc'], interpolate: 'rgb' as const };

export function matchupsCharts(record: MatchupsRecord, { matchups, standings }: MatchupTables): Chart[] {
  const matrix = atBothWidths((whole) => matrixChart(record, matchups, standings, whole));
  return [matrix, standingsChart(standings), mixChart(standings)];
}

/** Columns go by rank and not by name, so that long names need no slanted text. */
function matrixChart(record: MatchupsRecord, matchups: MatchupRow[], standings: StandingRow[], whole: number): Chart {
  const ranks = new Map(standings.map(({ entrant }, index) => [entrant, index + 1]));
  const label = (entrant: string) => `${ranks.get(entrant)}. ${entrant}`;
  const rowKeys = labelKeys([...ranks.keys()].map(label), LABEL_WIDTH);
  const fitting = (width: number) => Math.min(WIDEST_CELL, Math.floor((width - rowKeys.width - 10) / ranks.size));
  const isRoomy = fitting(WIDTH) >= ROOMY_CELL;
  // On a phone the cells keep room for the same figures, and the picture shrinks if it must.
  const cell = Math.max(fitting(whole), Math.min(fitting(WIDTH), isRoomy ? ROOMY_CELL : ROOMY_CELL / 2));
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
    `The score of each row against each column${isRoomy ? '' : ', per cent'}, over both seatings: blue wins and orange loses.`,
    `No 95% interval is wider than ±${formatShare(reach)}.`,
    values.some(({ figure }) => figure.startsWith('~')) ? 'With ~, neither is clearly ahead.' : '',
  ];
  const bare = { domain: false, ticks: false, grid: false, labelColor: INK, labelFontSize: SIZE.label };
  const labelOffset = { expr: `(1 - length(${LABEL_LINES})) * ${LINE_HEIGHT / 2}` };
  return chart(
    { name: 'matchups', title: matchupsAnswer(record, standings).headline, notes },
    {
      values,
      width: { step: cell },
      height: { step: Math.max(rowKeys.lines * LINE_HEIGHT + 6, Math.min(40, cell)) },
      encoding: {
        x: {
          field: 'column',
          type: 'ordinal',
          axis: { ...bare, title: 'Opponent, by rank', orient: 'top', labelAngle: 0 },
        },
        y: {
          field: 'row',
          type: 'ordinal',
          axis: { ...bare, title: null, aria: false, labelExpr: LABEL_LINES, labelOffset },
        },
      },
      layer: [
        {
          mark: { type: 'rect', stroke: 'white', strokeWidth: 2 },
          encoding: { color: { field: 'score', type: 'quantitative', scale: SCORES, legend: null }, ...TIP },
        },
        {
          mark: { type: 'text', color: INK, fontSize: isRoomy ? SIZE.label : SIZE.small - 2, aria: false },
          encoding: { text: { field: 'figure' }, tooltip: TIP.tooltip },
        },
      ],
    },
  );
}

function standingsChart(standings: StandingRow[]): Chart {
  const [first, second] = standings;
  const title =
    first.ci_low > second.ci_high
      ? `${first.entrant} has the best overall score`
      : 'No entrant clearly has the best overall score';
  const dots = standings.map((row) => ({ ...scoreOf(row), label: row.entrant, colour: MUTED }));
  const notes = ['Mean score against all the others, with 95% intervals. A win scores 1 and a draw ½.'];
  return dotChart({ name: 'standings', title, notes, dots, axis: 'Score', rates: true, domain: [0, 1] });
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
