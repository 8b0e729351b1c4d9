import { type LeadRecord, STAGES } from '../../findings/highlights.ts';
import type { Figure } from '../../findings/rows.ts';
import type { Chart } from '../content.ts';
import { counted, formatFigure, formatShare } from '../numbers.ts';
import { listed } from '../text.ts';
import type { Heading } from './chart.ts';
import { curveChart } from './curves.ts';
import { MUTED, NEUTRAL } from './theme.ts';

export const HALFWAY = STAGES / 2;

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

function stageChart(heading: Heading, title: string, lines: Line[]): Chart {
  const curves = lines.map((line) => ({
    ...line,
    points: line.points.map((point, stage) => ({ ...point, x: stage / STAGES })),
  }));
  const name = (share: number) => `${formatShare(share)} of the way through`;
  return curveChart({
    ...heading,
    curves,
    across: { title: 'How far through the game, by actions', name, isShare: true },
    up: { title, isRate: true },
  });
}
