import { isCooperative } from '../../findings/fairness.ts';
import type { Results } from '../../findings/results.ts';
import { possessive } from '../../input/measures.ts';
import { dotChart } from '../../report/charts/dot-chart.ts';
import { HIGHER, LOWER } from '../../report/charts/theme.ts';
import type { Chart, StudyView } from '../../report/content.ts';
import { counted, formatNumber, formatShare } from '../../report/numbers.ts';
import { listed, sentence } from '../../report/text.ts';
import type { PlaytestRow, PlaytestsRecord, Tested } from './record.ts';

/** Playtests that could miss a larger error in a win rate than this confirm nothing. */
const CLOSE = 0.1;
const MOST_CHARTS = 6;

type Row = PlaytestRow & Tested;

export function playtestsView(record: PlaytestsRecord, results: Results & { playtests: PlaytestRow[] }): StudyView {
  const all = results.playtests.map((row, at): Row => ({ ...row, ...record.tested[at] }));
  const [wins, metrics] = [all.filter(({ side }) => side !== undefined), all.filter(({ side }) => side === undefined)];
  const isParty = wins.length > 1 && isCooperative(results);
  const sides = isParty ? [{ ...wins[0], side: 'the party', figure: 'the party wins' }] : wins;
  const rows = [...sides, ...metrics];
  const answer = answerOf(record, rows);
  const docs = results.run.games[results.run.experiment.base.game].metrics;
  const described = metrics.flatMap(({ figure }) =>
    docs[figure] ? `What “${figure}” counts: ${sentence(docs[figure])}` : [],
  );
  return {
    question: 'Do the recorded playtests agree with the model?',
    answer,
    sections: [
      {
        heading: 'The playtests beside the model',
        table: {
          columns: [
            { head: 'Figure', name: true },
            { head: 'Playtests' },
            { head: 'Model (range to expect)' },
            { head: 'Chance of a gap this large', optional: true },
            { head: 'Least error it would catch', optional: true },
            { head: 'Verdict', name: true },
          ],
          rows: rows.map((row) => [
            row.side === undefined ? `${row.figure} per game` : row.figure,
            row.side === undefined ? formatNumber(row.observed) : `${row.observed} of ${row.games}`,
            `${formatNumber(row.expected)} (${rangeOf(row)})`,
            chanceOf(row),
            gapOf(row),
            row.verdict,
          ]),
        },
        notes: [
          ...described,
          ...(record.ignored.length > 0 ? [`Columns of the sheet that were not used: ${listed(record.ignored)}.`] : []),
        ],
      },
      {
        heading: 'How the playtests were checked',
        isMethod: true,
        notes: [
          `The recorded games had ${counted(record.setups, 'set-up')}, and the computer played each many times. ` +
            'A range shows what so few real games would give by luck, if the model were right. ' +
            'A right model keeps all its figures inside their ranges at least 19 times in 20.',
          'The least error is one that so many playtests would catch 4 times in 5. ' +
            'Games between the same people are alike, so they say even less than this.',
        ],
      },
    ],
    charts: () => [winsChart(sides), ...metrics.slice(0, MOST_CHARTS).map(metricChart)],
  };
}

const rangeOf = ({ ci_low, ci_high }: Row) =>
  ci_low === ci_high ? formatNumber(ci_low) : `${formatNumber(ci_low)} to ${formatNumber(ci_high)}`;

function chanceOf({ chance }: Row): string {
  if (chance < 0.001) return 'under 1 in 1,000';
  return chance < 0.1 ? `1 in ${formatNumber(Number((1 / chance).toPrecision(2)))}` : formatShare(chance);
}

function gapOf({ gap, side }: Row): string {
  if (gap === null) return 'none';
  return side === undefined ? formatNumber(Number(gap.toPrecision(2))) : counted(Math.ceil(100 * gap - 1e-9), 'point');
}

function told(row: Row): string {
  const seen =
    row.side === undefined
      ? `${row.figure} averaged ${formatNumber(row.observed)} a game`
      : `${row.side} won ${row.observed} of ${counted(row.games, 'game')}`;
  return `${seen}, where the model expects ${rangeOf(row)}`;
}

function answerOf({ games }: PlaytestsRecord, rows: readonly Row[]): StudyView['answer'] {
  const [worst, ...others] = rows
    .filter(({ verdict }) => verdict === 'contradicts')
    // Of two sides that tell the same story, the one that won too often.
    .sort((a, b) => Number(a.observed < a.expected) - Number(b.observed < b.expected));
  if (worst !== undefined) {
    const also = others.length === 0 ? '' : ` Also outside the range: ${listed(others.map(({ figure }) => figure))}.`;
    return {
      headline: `The playtests contradict the model: ${told(worst)}`,
      detail:
        `If the model were right, the chance of a gap this large would be ${chanceOf(worst)}.${also} ` +
        'Look for a rule that the table and the model play differently, or a plan that people use and the computer ' +
        'does not. Until you find it, doubt the other answers.',
    };
  }
  const [first] = rows;
  const subject = games === 1 ? 'The one playtest is' : `The ${formatNumber(games)} playtests are`;
  const isClose = rows.every(({ side, gap }) => side === undefined || (gap !== null && gap <= CLOSE));
  const rate = `${possessive(first.side ?? '')} win rate`;
  const modelled = formatShare(first.expected / first.games);
  const blind =
    first.gap === null
      ? `So few games could miss any error in ${rate}, however large.`
      : `The model puts ${rate} at ${modelled}, and these games could easily miss an error of less than ${gapOf(first)}.`;
  return {
    headline: `${subject} consistent with the model${isClose ? '' : ', but too few to confirm it'}`,
    detail: `In them ${told(first)}. ${blind}${isClose ? '' : ' Four times the games would halve what can be missed.'}`,
  };
}

const NOTES = [
  'The dot is what the model expects, and its line is the range for so few games. The dashes mark the playtests.',
];

function dotOf(row: Row, label: string, scale: number) {
  const [value, low, high, reference] = [row.expected, row.ci_low, row.ci_high, row.observed].map((one) => one / scale);
  return { label, value, low, high, reference, colour: row.verdict === 'consistent' ? HIGHER : LOWER };
}

function winsChart(sides: readonly Row[]): Chart {
  const isOff = sides.some(({ verdict }) => verdict === 'contradicts');
  return dotChart({
    name: 'playtests',
    title: `The wins of the playtests lie ${isOff ? 'outside' : 'within'} what the model expects`,
    notes: NOTES,
    dots: sides.map((row) => dotOf(row, `${row.side}: ${row.observed} of ${row.games}`, row.games)),
    axis: 'Share of games won',
    rates: true,
    domain: [0, 1],
  });
}

function metricChart(row: Row, index: number): Chart {
  const ends = [0, row.ci_low, row.ci_high, row.observed];
  return dotChart({
    name: `playtests-metric-${index + 1}`,
    title: `In the playtests ${told(row)}`,
    notes: NOTES,
    dots: [dotOf(row, row.figure, 1)],
    axis: `${row.figure} per game`,
    domain: [1.05 * Math.min(...ends), 1.05 * Math.max(...ends) || 1],
  });
}
