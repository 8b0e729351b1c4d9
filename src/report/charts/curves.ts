import type { Figure } from '../../findings/rows.ts';
import type { Chart } from '../content.ts';
import { formatFigure } from '../numbers.ts';
import { plain } from '../text.ts';
import { atBothWidths, axisTitle, chart, type Heading, quantity, type Scaled, TIP } from './chart.ts';
import { textWidth } from './font.ts';
import { INK, SIZE } from './theme.ts';

const HEIGHT = 200;
const AXIS_ROOM = 70;
const LONGEST_NAME = 40;

export interface Curve {
  name: string;
  colour: string;
  points: (Figure & { x: number; note?: string })[];
}

interface CurveChart extends Heading {
  curves: Curve[];
  across: {
    title: string;
    /** Says where a point is, for its tooltip. */
    name(x: number): string;
    /** Otherwise the points stand at whole numbers. */
    isShare?: boolean;
  };
  up: { title: string; isRate?: boolean };
}

/** Lines, each with a band for its intervals. */
export function curveChart({ curves, across, up, ...heading }: CurveChart): Chart {
  // The number keeps apart two names that are alike once cut short.
  const keys = curves.map(({ name }, index) => `${index}\n${[...plain(name)].slice(0, LONGEST_NAME).join('')}`);
  const values = curves.flatMap(({ name, points }, index) =>
    points.map(({ x, value, low, high, note }) => {
      const figure = formatFigure({ value, low, high }, up.isRate ?? false).full;
      const tip = plain(`${name}, ${across.name(x)}: ${figure}${note ? `; ${note}` : ''}`);
      return { line: keys[index], x, value, low: low ?? value, high: high ?? value, tip };
    }),
  );
  const widest = Math.max(...keys.map((key) => textWidth(key, SIZE.label))) + 30;
  const span = Math.max(...values.map(({ x }) => x)) - Math.min(...values.map(({ x }) => x));
  return atBothWidths((whole) => {
    const width = whole - AXIS_ROOM;
    const title = axisTitle(across.title, width);
    const along: Scaled = across.isShare
      ? { scale: { domain: [0, 1] }, axis: { title, format: '.0%', tickCount: 5 } }
      : {
          scale: { zero: false, nice: false, padding: 8 },
          axis: { title, format: 'd', tickCount: Math.max(1, Math.min(span, 10)) },
        };
    const axis = { title: axisTitle(up.title, HEIGHT), tickCount: 4 };
    const height: Scaled = up.isRate ? { scale: { domain: [0, 1] }, axis: { ...axis, format: '.0%' } } : { axis };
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
    const scale = { domain: keys, range: curves.map(({ colour }) => colour) };
    const color = { field: 'line', type: 'nominal' as const, scale, legend: curves.length > 1 ? legend : null };
    const x = quantity('x', along);
    const middle = { x, y: quantity('value', height), color };
    return chart(heading, {
      values,
      width,
      height: HEIGHT,
      layer: [
        {
          mark: { type: 'area', opacity: 0.15, aria: false },
          encoding: { x, y: quantity('low', height), y2: { field: 'high' }, color },
        },
        { mark: { type: 'line', strokeWidth: 2, aria: false }, encoding: middle },
        { mark: { type: 'circle', size: 36, opacity: 1 }, encoding: { ...middle, ...TIP } },
      ],
    });
  });
}
