import { type LeadRecord, STAGES } from '../../findings/highlights.ts';
import type { Figure } from '../../findings/rows.ts';
import type { Chart } from '../content.ts';
import { counted, formatFigure, formatShare } from '../numbers.ts';
import { listed, plain } from '../text.ts';
import { atBothWidths, axisTitle, chart, type Heading, quantity, type Scaled, TIP } from './chart.ts';
import { textWidth } from './font.ts';
import { INK, MUTED, NEUTRAL, SIZE } from './theme.ts';

export const HALFWAY = STAGES / 2;

const HEIGHT = 200;
const AXIS_ROOM = 70;
const LONGEST_NAME = 40;

interface Line {
  name: string;
  colour: string;
  points: (Figure & { note?: string })[];
}

export function leadCharts(lead: LeadRecord, colourOf: (side: string) => string, where: string): Chart[] {
  const basis = `From a sample of ${counted(lead.finished, 'game')}. Bands are 95% intervals. ${where}`;
  const isCoOperative = lead.teams.length === 1 && lead.teams[0].sides.length > 1;
  const lines = lead.teams.map(({ sides, prospects, whenWinning }) => ({
    name: isCoOperative ? 'the players' : listed(sides),
    colour: isCoOperative ? NEUTRAL : colourOf(sides[0]),
    points: whenWinning ?? prospects,
  }));
  // Over all games a true chance averages the win rate at every stage, so only the winners' shows how a game unfolds.
  const [title, about, measure] = lead.calibrated
    ? [
        winnersTitle(lines),
        'Each line is a side’s average chance of winning, in the games that it went on to win. The sooner it rises, the sooner games are decided.',
        'Chance of winning',
      ]
    : ['The game’s own score for each side', 'These scores are not chances of winning.', 'Average score'];
  const prospects = stageChart({ name: 'lead', title, notes: [about, basis] }, measure, lines);
  if (lead.held.every(({ of }) => of === 0)) return [prospects];

  const points = lead.held.map((share) => ({
    ...share,
    note: `${share.count} of ${counted(share.of, 'game')} with a leader`,
  }));
  const halfway = lead.held[HALFWAY];
  const heldTitle =
    halfway.of === 0
      ? 'No game had a clear leader at halfway'
      : `The leader at halfway went on to win ${formatFigure(halfway, true).full} of the time`;
  const heading = {
    name: 'lead-held',
    title: heldTitle,
    notes: ['Each point counts the games that had a clear leader then.', basis],
  };
  return [prospects, stageChart(heading, 'Leader went on to win', [{ name: 'Leader won', colour: MUTED, points }])];
}

function winnersTitle(lines: Line[]): string {
  const [{ name, points }] = lines.toSorted((one, other) => (other.points[0].value ?? 0) - (one.points[0].value ?? 0));
  if (points[0].value === null) return 'No side won a game of the sample';
  const [start, halfway] = [0, HALFWAY].map((stage) => formatFigure(points[stage], true).full);
  return `In games won by ${name}, the chance of winning was ${start} at the start and ${halfway} at halfway`;
}

function stageChart(heading: Heading, measure: string, lines: Line[]): Chart {
  // The number keeps apart two names that are alike once cut short.
  const keys = lines.map(({ name }, index) => `${index}\n${[...plain(name)].slice(0, LONGEST_NAME).join('')}`);
  const values = lines.flatMap(({ name, points }, index) =>
    points.map(({ value, low, high, note }, stage) => {
      const figure = formatFigure({ value, low, high }, true).full;
      const tip = `${name}, ${formatShare(stage / STAGES)} of the way through: ${figure}${note ? `; ${note}` : ''}`;
      return { line: keys[index], stage: stage / STAGES, value, low, high, tip: plain(tip) };
    }),
  );
  const widest = Math.max(...keys.map((key) => textWidth(key, SIZE.label))) + 30;
  return atBothWidths((whole) => {
    const width = whole - AXIS_ROOM;
    const across: Scaled = {
      scale: { domain: [0, 1] },
      axis: { title: axisTitle('How far through the game, by actions', width), format: '.0%', tickCount: 5 },
    };
    const up: Scaled = { scale: { domain: [0, 1] }, axis: { title: measure, format: '.0%', tickCount: 4 } };
    const legend = {
      title: null,
      orient: 'top' as const,
      columns: Math.max(1, Math.floor(width / widest)),
      labelExpr: "split(datum.value, '\\n')[1]",
      labelFontSize: SIZE.label,
      labelColor: INK,
      labelLimit: 0,
      symbolOpacity: 1,
    };
    const scale = { domain: keys, range: lines.map(({ colour }) => colour) };
    const color = { field: 'line', type: 'nominal' as const, scale, legend: lines.length > 1 ? legend : null };
    const x = quantity('stage', across);
    const middle = { x, y: quantity('value', up), color };
    return chart(heading, {
      values,
      width,
      height: HEIGHT,
      layer: [
        {
          mark: { type: 'area', opacity: 0.15, aria: false },
          encoding: { x, y: quantity('low', up), y2: { field: 'high' }, color },
        },
        { mark: { type: 'line', strokeWidth: 2, aria: false }, encoding: middle },
        { mark: { type: 'circle', size: 36, opacity: 1 }, encoding: { ...middle, ...TIP } },
      ],
    });
  });
}
