import type { Figure } from '../../findings/rows.ts';
import { isRate, measureName } from '../../input/measures.ts';
import { atBothWidths, axisTitle, chart, type Plot, quantity, type Scaled, TIP } from '../../report/charts/chart.ts';
import { dotChart } from '../../report/charts/dot-chart.ts';
import { INK, NEUTRAL } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { counted, formatFigure, formatGiven } from '../../report/numbers.ts';
import { plain } from '../../report/text.ts';
import { confirmedOf, type TuneRecord, type TuningRow } from './record.ts';

const ANSWER = '#0072b2';
const AXIS_WIDTH = 70;
const HEIGHT = 300;

/** The search's probes, the curve fitted near the answer, and the confirmation. */
export function tuneCharts(record: TuneRecord, row: TuningRow, title: string, name: string): Chart[] {
  const { param, measure, from, to, curve } = record;
  const rate = isRate(measure);
  const probes = record.probes.filter(({ value }) => value !== null);
  if (probes.length === 0) return [];
  const tip = (x: number, figure: Figure, games: string) =>
    plain(`${param} ${formatGiven(x)}: ${formatFigure(figure, rate).full}, from ${games}`);
  const confirmed = confirmedOf(row);
  const values = [
    { part: 'target', value: row.target },
    ...(row.ci_low === null ? [] : [{ part: 'interval', x: row.ci_low, x2: row.ci_high }]),
    ...curve.map((point) => ({ part: 'curve', ...point })),
    ...probes.map((probe) => ({ part: 'probe', ...probe, tip: tip(probe.x, probe, counted(probe.games, 'game')) })),
    ...(row.value === null
      ? []
      : [
          {
            part: 'answer',
            x: row.value,
            ...confirmed,
            tip: tip(row.value, confirmed, counted(record.freshGames, 'fresh game')),
          },
        ]),
  ];
  const x = (width: number): Scaled => ({
    scale: { domain: [from, to], nice: false, padding: 10 },
    axis: {
      title: axisTitle(name, width),
      tickCount: Math.round(width / 60),
      ...(record.isWhole && { tickMinStep: 1, format: ',d' }),
    },
  });
  const y: Scaled = {
    scale: { zero: false },
    axis: { title: axisTitle(measureName(measure), HEIGHT), tickCount: 6, ...(rate && { format: '.2~%' }) },
  };
  const notes = [
    'Grey dots are the values tried, larger where more games were played, with 95% intervals. The dashed line is the target.',
    curve.length > 0 ? 'The blue curve is fitted near the crossing.' : '',
    row.ci_low === null ? '' : 'The shaded column is the 95% interval of the answer.',
    row.value === null ? '' : 'The diamond is the confirmation on fresh games.',
  ];
  const heading = { name: 'tuning', title, notes };
  const layOut = (width: number) => chart(heading, { values, width, height: HEIGHT, layer: layers(x(width), y) });
  return [atBothWidths((whole) => layOut(whole - AXIS_WIDTH))];
}

function layers(x: Scaled, y: Scaled): Plot['layer'] {
  const only = (part: string) => [{ filter: { field: 'part', equal: part } }];
  const at = { x: quantity('x', x), y: quantity('value', y) };
  const band = { x: at.x, y: quantity('low', y), y2: { field: 'high' } };
  const size = { field: 'games', type: 'quantitative', scale: { range: [12, 90] }, legend: null } as const;
  return [
    {
      transform: only('interval'),
      mark: { type: 'rect', color: ANSWER, opacity: 0.12, aria: false },
      encoding: { x: at.x, x2: { field: 'x2' } },
    },
    {
      transform: only('target'),
      mark: { type: 'rule', color: INK, strokeDash: [4, 4], aria: false },
      encoding: { y: at.y },
    },
    { transform: only('probe'), mark: { type: 'rule', color: NEUTRAL, opacity: 0.5, aria: false }, encoding: band },
    {
      transform: only('probe'),
      mark: { type: 'circle', color: NEUTRAL, opacity: 1 },
      encoding: { ...at, size, ...TIP },
    },
    { transform: only('curve'), mark: { type: 'area', color: ANSWER, opacity: 0.2, aria: false }, encoding: band },
    { transform: only('curve'), mark: { type: 'line', color: ANSWER, aria: false }, encoding: at },
    { transform: only('answer'), mark: { type: 'rule', color: INK, strokeWidth: 2, aria: false }, encoding: band },
    {
      transform: only('answer'),
      mark: { type: 'point', shape: 'diamond', filled: true, color: INK, size: 110, opacity: 1 },
      encoding: { ...at, ...TIP },
    },
  ];
}

/** A goal as the reader meets it. */
export interface ShownGoal {
  name: string;
  /** Its target, in words. */
  wanted: string;
  target: number;
  isFair: boolean;
  isRate: boolean;
  today: Figure;
  confirmed: Figure;
  met: boolean | null;
}

/** Each goal today and with the tuned values. Rates share one chart, and each metric has its own scale. */
export function goalCharts(goals: readonly ShownGoal[], headline: string): Chart[] {
  const groups = [goals.filter((goal) => goal.isRate), ...goals.filter((goal) => !goal.isRate).map((goal) => [goal])];
  const drawn = groups.flatMap((group) => {
    const dots = group.flatMap(({ name: label, target: reference, today, confirmed }) =>
      [
        { ...today, panel: 'Today', colour: NEUTRAL },
        { ...confirmed, panel: 'With the tuned values', colour: ANSWER },
      ].flatMap(({ value, ...dot }) => (value === null ? [] : { ...dot, value, label, reference })),
    );
    return dots.length > 0 ? [{ dots, first: group[0] }] : [];
  });
  return drawn.map(({ dots, first }, index) =>
    dotChart({
      name: index === 0 ? 'goals' : `goals-${index + 1}`,
      title: index === 0 ? headline : `The goal for ${first.name} is ${first.wanted}`,
      notes: ['The dashed line is the target. Each bar shows how far luck may have moved its dot.'],
      dots,
      axis: first.isRate ? 'Share of games' : first.name,
      rates: first.isRate,
    }),
  );
}
