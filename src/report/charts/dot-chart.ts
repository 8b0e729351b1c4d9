import type { Chart } from '../content.ts';
import { type Estimate, formatMean, formatNumber, formatRate, type Written } from '../numbers.ts';
import { evenlySpaced } from '../series.ts';
import { plain } from '../text.ts';
import {
  atBothWidths,
  axisTitle,
  COLOUR,
  chart,
  type Heading,
  LABEL_LINES,
  labelKeys,
  type Plot,
  quantity,
  type Scaled,
  TIP,
} from './chart.ts';
import { textWidth } from './font.ts';
import { INK, LINE_HEIGHT, SIZE, WIDTH } from './theme.ts';

export interface Dot extends Estimate {
  /** Names its row. Rows and panels keep the order in which they first appear. */
  label: string;
  /** Dots with different panels are drawn side by side, on the same rows and the same scale. */
  panel?: string;
  colour: string;
  /** Where a dashed line crosses this row: a fair share, say, or no difference. */
  reference?: number;
  /** More for the tooltip. */
  note?: string;
}

interface DotChart extends Heading {
  /** At least one. */
  dots: Dot[];
  /** The order of the panels, where it is not that of the dots. */
  panels?: string[];
  axis: string;
  /** The values are fractions, to be shown as percentages. */
  rates?: boolean;
  /** By default, whatever holds zero and every interval. */
  domain?: [number, number];
  /** The rows are variants, not ranked, so of too many an even spread says more than the first. */
  isSeries?: boolean;
  /** Writes each dot's figure, in place of a plain rate or mean. */
  write?: (dot: Dot) => Written;
}

const LABEL_WIDTH = 200;
const NARROW_LABEL_WIDTH = 140;
const GAP = 30;
const FIGURE_GAP = 10;
const NARROWEST_PANEL = 90;
const MOST_ROWS = 100;
const SAMPLED_ROWS = 25;

/** Estimates as dots with their intervals, each with its figure written beside it. */
export function dotChart(plan: DotChart): Chart {
  return atBothWidths((width) => layOut(plan, width));
}

function layOut(plan: DotChart, whole: number): Chart {
  const { dots: all, panels = [], axis, rates = false, domain, write, isSeries, ...heading } = plan;
  const isNarrow = whole < WIDTH;
  const labels = [...new Set(all.map((dot) => dot.label))];
  const isSampled = isSeries && labels.length > MOST_ROWS;
  const shown = new Set(isSampled ? evenlySpaced(labels, SAMPLED_ROWS) : labels.slice(0, MOST_ROWS));
  const dots = all.filter((dot) => shown.has(dot.label));
  const which = `${shown.size} of ${formatNumber(labels.length)} rows are shown`;
  const cut = isSampled ? `${which}, evenly spaced.` : shown.size < labels.length ? `The first ${which}.` : '';

  const names = [...new Set(dots.map((dot) => dot.panel ?? ''))];
  const abreast = names.length === 4 ? 2 : Math.min(3, names.length);
  const columns = isNarrow ? 1 : abreast;
  const format = write ?? (rates ? formatRate : formatMean);
  const figureOf = (dot: Dot) => format(dot)[columns === 1 && !isNarrow ? 'full' : 'value'];
  const figureWidth = FIGURE_GAP + Math.max(...dots.map((dot) => textWidth(figureOf(dot), SIZE.small)));
  const rowKeys = labelKeys([...shown], isNarrow ? NARROW_LABEL_WIDTH : LABEL_WIDTH);
  const room = (whole - rowKeys.width - FIGURE_GAP - GAP * (columns - 1)) / columns;
  const width = Math.max(NARROWEST_PANEL, Math.floor(room - figureWidth));
  const panelKeys = labelKeys([...panels, ...names], width + figureWidth, true);
  const step = Math.max(
    rowKeys.lines * LINE_HEIGHT + (rowKeys.lines > 1 ? 10 : 3),
    shown.size <= 6 ? 36 : shown.size <= 20 ? 24 : 18,
  );

  const values = dots.map((dot) => ({
    row: rowKeys.keyOf(dot.label),
    panel: panelKeys.keyOf(dot.panel ?? ''),
    value: dot.value,
    low: dot.low ?? dot.value,
    high: dot.high ?? dot.value,
    reference: dot.reference ?? null,
    colour: dot.colour,
    figure: figureOf(dot),
    tip: tipOf(dot, format(dot).full),
  }));
  const x: Scaled = {
    scale: domain ? { domain } : { zero: true },
    axis: {
      title: axisTitle(axis, width + figureWidth),
      tickCount: Math.max(2, Math.round(width / 70)),
      labelSeparation: 6,
      labelFlush: false,
      ...(rates && { format: '.2~%' }),
    },
  };
  return chart(
    { ...heading, notes: [...heading.notes, cut] },
    {
      values,
      grid: names.some(Boolean) ? { columns, spacing: GAP } : undefined,
      width,
      height: { step },
      encoding: { y: ROWS },
      layer: layers(x, width, step),
    },
  );
}

function tipOf({ label, panel, note }: Dot, figure: string): string {
  return plain(`${label}${panel ? `, ${panel}` : ''}: ${figure}${note ? `. ${note}` : ''}`);
}

const ROWS = {
  field: 'row',
  type: 'ordinal',
  axis: {
    title: null,
    aria: false,
    domain: false,
    ticks: false,
    grid: true,
    gridColor: '#f3f5f7',
    labelColor: INK,
    labelFontSize: SIZE.label,
    labelPadding: FIGURE_GAP,
    labelExpr: LABEL_LINES,
    // Vega centres only a label's first line on its row.
    labelOffset: { expr: `(1 - length(${LABEL_LINES})) * ${LINE_HEIGHT / 2}` },
  },
} as const;

function layers(x: Scaled, width: number, step: number): Plot['layer'] {
  // Whole dashes to a row, so that the rows' pieces join into one line.
  const dash = step / Math.round(step / 6) / 2;
  return [
    {
      transform: [{ filter: 'isValid(datum.reference)' }],
      mark: { type: 'rule', color: INK, strokeDash: [dash, dash], yOffset: -step / 2, y2Offset: step / 2, aria: false },
      encoding: { x: quantity('reference', x), y2: { field: 'row' } },
    },
    {
      mark: { type: 'rule', strokeWidth: 2.5, aria: false },
      encoding: { x: quantity('low', x), x2: { field: 'high' }, color: COLOUR },
    },
    {
      mark: { type: 'circle', size: 56, opacity: 1 },
      encoding: { x: quantity('value', x), color: COLOUR, ...TIP },
    },
    {
      mark: { type: 'text', x: width + FIGURE_GAP, align: 'left', color: INK, fontSize: SIZE.small, aria: false },
      encoding: { text: { field: 'figure' }, tooltip: TIP.tooltip },
    },
  ];
}
