import { type Estimate, formatMean, formatRate } from '../numbers.ts';
import { plain } from '../text.ts';
import { axisTitle, type Chart, COLOUR, chart, type Heading, LABEL_LINES, labelKeys, TIP } from './chart.ts';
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
}

const LABEL_WIDTH = 190;
const GAP = 18;
const FIGURE_GAP = 10;
const NARROWEST_PANEL = 110;

/** Estimates as dots with their intervals, each with its figure written beside it. */
export function dotChart({ dots, panels: order = [], axis, rates = false, domain, ...heading }: DotChart): Chart {
  const panels = new Set(dots.map((dot) => dot.panel)).size;
  const columns = panels <= 3 ? panels : panels === 4 ? 2 : 3;
  const format = rates ? formatRate : formatMean;
  const figureOf = (dot: Dot) => format(dot)[columns === 1 ? 'full' : 'value'];
  const figureWidth = FIGURE_GAP + Math.max(...dots.map((dot) => textWidth(figureOf(dot), SIZE.small)));
  const rowKeys = labelKeys(
    dots.map((dot) => dot.label),
    LABEL_WIDTH,
  );
  const room = (WIDTH - rowKeys.width - FIGURE_GAP - GAP * (columns - 1)) / columns;
  const width = Math.max(NARROWEST_PANEL, Math.floor(room - figureWidth));
  const panelKeys = labelKeys([...order, ...dots.map((dot) => dot.panel ?? '')], width + figureWidth, true);
  const rows = new Set(dots.map((dot) => dot.label)).size;
  const step = rowKeys.lines * LINE_HEIGHT + (rows <= 6 ? 19 : rows <= 20 ? 9 : 3);

  const values = dots.map((dot) => ({
    row: rowKeys.keyOf(dot.label),
    panel: panelKeys.keyOf(dot.panel ?? ''),
    value: dot.value,
    low: dot.low ?? dot.value,
    high: dot.high ?? dot.value,
    reference: dot.reference ?? null,
    colour: dot.colour,
    figure: figureOf(dot),
    tip: plain(
      `${[dot.label, dot.panel].filter(Boolean).join(', ')}: ${format(dot).full}${dot.note ? `. ${dot.note}` : ''}`,
    ),
  }));
  const x = (field: string) =>
    ({
      field,
      type: 'quantitative',
      scale: domain ? { domain } : { zero: true },
      axis: {
        title: axisTitle(axis, width + figureWidth),
        tickCount: Math.max(2, Math.round(width / 70)),
        labelSeparation: 6,
        ...(rates && { format: '.2~%' }),
      },
    }) as const;
  const y = {
    field: 'row',
    type: 'ordinal',
    axis: {
      title: null,
      domain: false,
      ticks: false,
      grid: true,
      gridColor: '#f3f5f7',
      labelColor: INK,
      labelFontSize: SIZE.label,
      labelPadding: FIGURE_GAP,
      labelExpr: LABEL_LINES,
      labelOffset: { expr: `(1 - length(${LABEL_LINES})) * ${LINE_HEIGHT / 2}` },
    },
  } as const;

  return chart(heading, {
    data: { values },
    facet: { field: 'panel', type: 'ordinal', title: null, header: panelHeader(dots) },
    columns,
    spacing: GAP,
    spec: {
      width,
      height: { step },
      encoding: { y },
      layer: [
        {
          transform: [{ filter: 'isValid(datum.reference)' }],
          mark: { type: 'rule', color: INK, strokeDash: [3, 3], yOffset: -step / 2, y2Offset: step / 2, aria: false },
          encoding: { x: x('reference'), y2: { field: 'row' } },
        },
        {
          mark: { type: 'rule', strokeWidth: 2.5, aria: false },
          encoding: { x: x('low'), x2: { field: 'high' }, color: COLOUR },
        },
        {
          mark: { type: 'circle', size: 56, opacity: 1 },
          encoding: { x: x('value'), color: COLOUR, ...TIP },
        },
        {
          mark: { type: 'text', x: width + FIGURE_GAP, align: 'left', color: INK, fontSize: SIZE.small, aria: false },
          encoding: { text: { field: 'figure' }, tooltip: TIP.tooltip },
        },
      ],
    },
  });
}

function panelHeader(dots: Dot[]) {
  return dots.some((dot) => dot.panel) ? { labelExpr: LABEL_LINES } : { labels: false };
}
