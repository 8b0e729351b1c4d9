import type { LeaderRow, RoundPoint } from '../../findings/rows.ts';
import { type Curve, curveChart } from '../charts/curves.ts';
import { fileNames } from '../charts/index.ts';
import { HIGHER, LOWER, MUTED, sideColours } from '../charts/theme.ts';
import type { Block } from '../content.ts';
import { leaderFigure, leaderSentence } from '../metric-sentences.ts';
import { counted, formatFigure, formatNumber } from '../numbers.ts';
import { docOf, leadingMetrics } from '../series.ts';
import { sentence } from '../text.ts';
import { type Column, extra, figures, note, table } from './blocks.ts';
import { type Facts, perVariant } from './facts.ts';

const ACROSS = { title: 'Round', name: (round: number) => `round ${round}` };
/** A round that fewer of the games reach than this is too uncertain to draw. */
const LEAST_SHARE = 0.02;
const BASIS = 'Each round counts the games that reached it. Bands are 95% intervals.';

const LEADER_COLUMNS: Column<LeaderRow>[] = [
  { head: 'After round', cell: (row) => formatNumber(row.round) },
  { head: 'The leader won', cell: (row) => formatFigure(leaderFigure(row), true).full },
  { head: 'Games with a leader', cell: (row) => formatNumber(row.games) },
];

export function rounds(facts: Facts): Block[] {
  const blocks = perVariant(facts, 'charts', (variant) => roundsOf(facts, variant));
  const hasCurves = blocks.length > 0 && (facts.results.byRound ?? []).length > 0;
  return [...blocks, ...note(hasCurves ? 'by-round.csv has the curve of every metric.' : '')];
}

function roundsOf({ results }: Facts, variant: string): Block[] {
  const own = <Row extends { variant: string }>(rows: Row[] = []) => rows.filter((row) => row.variant === variant);
  const [leaders, points, byRound] = [own(results.leaders), own(results.pointsByRound), own(results.byRound)];
  const colourOf = sideColours(results);

  const metrics = leadingMetrics(results).filter((metric) => byRound.some((row) => row.metric === metric));
  const names = fileNames(metrics);
  const metricCharts = metrics.map((metric, index) => {
    const rows = byRound.filter((row) => row.metric === metric);
    const sides = [...new Set(rows.map((row) => row.side))];
    const curves = (sides.length > 1 ? sides.filter(Boolean) : sides).map((side) =>
      curveOf(
        side || 'all sides',
        colourOf(side),
        rows.filter((row) => row.side === side),
      ),
    );
    const notes = [sentence(docOf(results, metric)), BASIS];
    return curveChart({
      name: `${names[index]}-by-round`,
      title: `Mean ${metric} in each round`,
      notes,
      curves,
      across: ACROSS,
      up: { title: metric },
    });
  });
  return [...leaderBlocks(leaders), ...pointsBlocks(points), ...figures(metricCharts)];
}

function curveOf(name: string, colour: string, rows: readonly RoundPoint[]): Curve {
  const points = rows
    .filter(({ n }) => n >= LEAST_SHARE * rows[0].n)
    .map(({ round, mean, ci_low, ci_high, n }) => ({
      x: round,
      value: mean,
      low: ci_low,
      high: ci_high,
      note: counted(n, 'game'),
    }));
  return { name, colour, points };
}

function leaderBlocks(leaders: readonly LeaderRow[]): Block[] {
  if (leaders.length === 0) return [];
  const most = Math.max(...leaders.map(({ games }) => games));
  const points = leaders
    .filter(({ games }) => games >= LEAST_SHARE * most)
    .map((row) => ({ x: row.round, ...leaderFigure(row), note: counted(row.games, 'game') }));
  const chart = curveChart({
    name: 'leaders',
    title: leaderSentence(leaders),
    notes: [
      'The leader has the most points at the end of the round. Games with a tie for the lead are left out.',
      BASIS,
    ],
    curves: [{ name: 'The leader won', colour: MUTED, points }],
    across: ACROSS,
    up: { title: 'The leader won', isRate: true },
  });
  return [
    ...figures([chart]),
    ...extra('The leader’s chances as a table', table(leaders, LEADER_COLUMNS, 'leaders.csv')),
  ];
}

function pointsBlocks(rows: NonNullable<Facts['results']['pointsByRound']>): Block[] {
  const curves = (['winners', 'losers'] as const)
    .map((of, index) =>
      curveOf(
        of,
        [HIGHER, LOWER][index],
        rows.filter((row) => row.of === of),
      ),
    )
    .filter(({ points }) => points.length > 0);
  if (curves.length === 0) return [];
  const title = 'Points after each round, for those who went on to win and to lose';
  return figures([
    curveChart({
      name: 'points-by-round',
      title,
      notes: [BASIS],
      curves,
      across: ACROSS,
      up: { title: 'Mean points' },
    }),
  ]);
}
