import type { RunRecord } from '../../findings/results.ts';
import { isRate, measureName } from '../../input/measures.ts';
import { atBothWidths, axisTitle, chart, type Heading, quantity, type Scaled, TIP } from '../../report/charts/chart.ts';
import { dotChart } from '../../report/charts/dot-chart.ts';
import { HIGHER, INK } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { counted, formatFigure, formatShare } from '../../report/numbers.ts';
import { paramName, plain } from '../../report/text.ts';
import { sweepMap } from './heat-map.ts';
import type { SweepRecord } from './record.ts';
import { labelOf, measuredPoints } from './view.ts';

const AXIS_WIDTH = 60;
const HEIGHT = 280;
const MOST_TICKS = 12;

/** One number is drawn as a curve, one choice as dots, and more than one parameter as heat maps. */
export function sweepCharts(record: SweepRecord, title: string, run: RunRecord): Chart[] {
  if (measuredPoints(record).length === 0) return [];
  const today = record.points.find(({ isToday }) => isToday);
  const notes = [
    `Each variant played ${counted(record.games, 'game')}.`,
    today ? `Today the game has ${today.variant}.` : '',
  ];
  const heading = { name: 'sweep', title, notes };
  const [{ values }, ...others] = record.axes;
  const names = record.axes.map(({ path }) => paramName(run, path));
  if (others.length > 0) return [atBothWidths((whole) => sweepMap(record, heading, whole, names))];
  const isCurve = values.length > 1 && values.every((value) => typeof value === 'number');
  if (!isCurve) return [sweepDots(record, heading)];
  return [atBothWidths((whole) => sweepCurve(record, values, heading, whole - AXIS_WIDTH, names[0]))];
}

function halfwayNote({ halfway }: SweepRecord): string {
  return halfway === undefined ? '' : `The dashed line is fair: ${formatShare(halfway)}.`;
}

function sweepDots(record: SweepRecord, heading: Heading): Chart {
  const { measure, halfway } = record;
  const dots = measuredPoints(record).map((point) => ({
    ...point,
    label: labelOf(point),
    colour: HIGHER,
    reference: halfway,
  }));
  const notes = [...heading.notes, 'Intervals are 95%.', halfwayNote(record)];
  return dotChart({ ...heading, notes, dots, axis: measureName(measure), rates: isRate(measure) });
}

function sweepCurve(
  record: SweepRecord,
  steps: readonly number[],
  heading: Heading,
  width: number,
  name: string,
): Chart {
  const { measure, halfway, skipped } = record;
  const rate = isRate(measure);
  const points = new Map(measuredPoints(record).map((point) => [point.at[0], point]));
  // A skipped value keeps its place, empty, so that the line is not drawn across it.
  const values = steps.map((step, index) => {
    const point = points.get(index);
    if (point === undefined) return { step, value: null, low: null, high: null };
    const { variant, value, low, high } = point;
    return {
      step,
      value,
      low: low ?? value,
      high: high ?? value,
      tip: plain(`${variant}: ${formatFigure(point, rate).full}`),
    };
  });
  const across: Scaled = {
    scale: { zero: false, nice: false, padding: 12 },
    axis: {
      title: axisTitle(name, width),
      labelSeparation: 6,
      format: ',.12~g',
      ...(steps.length <= MOST_TICKS ? { values: steps.toSorted((a, b) => a - b) } : { tickCount: MOST_TICKS }),
    },
  };
  const up: Scaled = {
    scale: { zero: true },
    axis: { title: axisTitle(measureName(measure), HEIGHT), tickCount: 6, ...(rate && { format: '.2~%' }) },
  };
  const x = quantity('step', across);
  const band = { x, y: quantity('low', up), y2: { field: 'high' } };
  const notes = [
    ...heading.notes,
    'The band joins the 95% intervals of the values played.',
    halfwayNote(record),
    skipped.length > 0 ? 'A value with no dot could not be played.' : '',
  ];
  const halfwayLine = (at: number) => ({
    data: { values: [{ at }] },
    mark: { type: 'rule' as const, color: INK, strokeDash: [3, 3], aria: false },
    encoding: { y: quantity('at', up) },
  });
  const isDense = steps.length > 60;
  const rules = {
    mark: { type: 'rule' as const, color: HIGHER, opacity: isDense ? 0.1 : 0.5, aria: false },
    encoding: band,
  };
  return chart(
    { ...heading, notes },
    {
      values,
      width,
      height: HEIGHT,
      layer: [
        { mark: { type: 'area', color: HIGHER, opacity: 0.18, aria: false }, encoding: band },
        // A point between two skipped values has no band.
        ...(isDense && skipped.length === 0 ? [] : [rules]),
        ...(halfway === undefined ? [] : [halfwayLine(halfway)]),
        {
          mark: { type: 'line', color: HIGHER, strokeWidth: 2, aria: false },
          encoding: { x, y: quantity('value', up) },
        },
        {
          mark: { type: 'circle', color: HIGHER, size: isDense ? 8 : 45, opacity: 1 },
          encoding: { x, y: quantity('value', up), ...TIP },
        },
      ],
    },
  );
}
