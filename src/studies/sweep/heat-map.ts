import { isRate, measureName } from '../../input/measures.ts';
import { axisTitle, chart, type Heading, LABEL_LINES, labelKeys, TIP } from '../../report/charts/chart.ts';
import { textWidth } from '../../report/charts/font.ts';
import { INK, LINE_HEIGHT, MUTED, SIZE, WIDTH } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { marginText } from '../../report/differences.ts';
import { formatFigure, formatNumber, formatShare } from '../../report/numbers.ts';
import { plain } from '../../report/text.ts';
import type { SweepPoint, SweepRecord } from './record.ts';
import { measuredPoints } from './view.ts';

const MOST_PANELS = 24;
const GAP = 24;
const ROW_LABEL_WIDTH = 140;
/** For the title of the rows' axis, and the space around their labels. */
const ROW_TITLE_WIDTH = 40;
const CELL = { widest: 110, narrowestBeside: 44, tallest: 32 };
const TALLEST_MAP = 900;
/** However few the rows, their title may run this far before it wraps. */
const SHORTEST_TITLE = 200;

// Pale enough for dark figures to be read on every cell.
const [LOW, MIDDLE, HIGH] = ['#ee9457', '#f4f5f6', '#58a6d6'];

/** The first two parameters as a grid of cells, repeated for each combination of the rest. */
export function sweepMap(record: SweepRecord, heading: Heading, whole: number, names: string[]): Chart {
  const { axes, measure } = record;
  const rate = isRate(measure);
  // A page has more room downwards.
  const [down, across] = axes[1].values.length > axes[0].values.length ? [1, 0] : [0, 1];
  const labels = axes.map(({ values }) => values.map((value) => String(value) || '(none)'));
  const panelOf = ({ at }: SweepPoint) =>
    axes.flatMap(({ path }, axis) => (axis < 2 ? [] : `${path}=${labels[axis][at[axis]]}`)).join(', ');
  const measured = measuredPoints(record);
  const allPanels = [...new Set(measured.toSorted(byLaterAxes).map(panelOf))];
  const panels = allPanels.slice(0, MOST_PANELS);
  const points = measured.filter((point) => panels.includes(panelOf(point)));

  const [rowLabels, columnLabels] = [labels[down], labels[across]];
  const rowKeys = labelKeys(rowLabels, ROW_LABEL_WIDTH);
  const { columns, width } = panelLayout(
    whole - rowKeys.width - ROW_TITLE_WIDTH - LINE_HEIGHT * (axisTitle(names[down], SHORTEST_TITLE).length - 1),
    columnLabels.length,
    panels.length,
  );
  const cellWidth = width / columnLabels.length;
  const cellHeight = Math.max(
    rowKeys.lines > 1 ? rowKeys.lines * LINE_HEIGHT + 4 : 0,
    Math.min(CELL.tallest, TALLEST_MAP / rowLabels.length),
  );
  const height = cellHeight * rowLabels.length;
  const columnKeys = labelKeys(columnLabels, Math.max(cellWidth - 4, 60));
  const panelKeys = labelKeys(panels, width, true);

  const values = points.map((point) => ({
    row: rowKeys.keyOf(rowLabels[point.at[down]]),
    column: columnKeys.keyOf(columnLabels[point.at[across]]),
    panel: panelKeys.keyOf(panelOf(point)),
    value: point.value,
    figure: formatFigure(point, rate).value,
    tip: plain(`${point.variant}: ${formatFigure(point, rate).full}`),
  }));
  const figuresFit =
    cellHeight >= LINE_HEIGHT && values.every(({ figure }) => textWidth(figure, SIZE.small) < cellWidth - 4);
  const figures = {
    mark: { type: 'text', color: INK, fontSize: SIZE.small, aria: false },
    encoding: { text: { field: 'figure' }, tooltip: TIP.tooltip },
  } as const;
  const notes = [
    ...heading.notes,
    ...readingNotes(record),
    panels.length < allPanels.length
      ? `The first ${panels.length} of ${formatNumber(allPanels.length)} panels are shown.`
      : '',
  ];
  return chart(
    { ...heading, notes },
    {
      values,
      grid: axes.length > 2 ? { columns, spacing: GAP } : undefined,
      width,
      height,
      encoding: {
        x: cellAxis('column', columnLabels.map(columnKeys.keyOf), axisTitle(names[across], width)),
        y: cellAxis('row', rowLabels.map(rowKeys.keyOf), axisTitle(names[down], Math.max(height, SHORTEST_TITLE))),
      },
      layer: [
        {
          mark: { type: 'rect', stroke: '#ffffff', strokeWidth: figuresFit ? 1 : 0 },
          encoding: { color: shading(record), ...TIP },
        },
        ...(figuresFit ? [figures] : []),
      ],
    },
  );
}

function byLaterAxes(a: SweepPoint, b: SweepPoint): number {
  const axis = a.at.findIndex((index, at) => at >= 2 && index !== b.at[at]);
  return axis < 0 ? 0 : a.at[axis] - b.at[axis];
}

/** As many panels side by side as leave their cells room for a figure. */
function panelLayout(room: number, cells: number, panels: number): { columns: number; width: number } {
  const fitting = Math.floor((room + GAP) / (Math.max(cells * CELL.narrowestBeside, 130) + GAP));
  const columns = Math.max(1, Math.min(panels, fitting));
  return { columns, width: Math.floor(Math.min(Math.max(2, cells) * CELL.widest, (room + GAP) / columns - GAP)) };
}

function readingNotes(record: SweepRecord): string[] {
  const { measure, halfway, skipped } = record;
  const reaches = measuredPoints(record).map(({ value, low, high }) =>
    low === null || high === null ? Infinity : Math.max(value - low, high - value),
  );
  const reach = Number(Math.max(...reaches).toPrecision(2));
  return [
    Number.isFinite(reach)
      ? `By luck, a cell may be off by up to ${marginText(reach, isRate(measure))} either way (its 95% interval).`
      : 'The games are too few for intervals.',
    halfway === undefined ? '' : `Orange is below ${formatShare(halfway)}, and blue above.`,
    skipped.length > 0 ? 'An empty cell could not be played.' : '',
  ];
}

function cellAxis(field: 'row' | 'column', keys: (string | undefined)[], title: string[]) {
  // Vega centres only a label's first line on its row.
  const centred = { labelOffset: { expr: `(1 - length(${LABEL_LINES})) * ${LINE_HEIGHT / 2}` } };
  const labels = {
    labelExpr: LABEL_LINES,
    labelAngle: 0,
    labelOverlap: true,
    labelSeparation: 2,
    labelColor: INK,
    labelPadding: 6,
  };
  return {
    field,
    type: 'ordinal',
    scale: { domain: keys as string[] },
    axis: { title, aria: false, domain: false, ticks: false, ...labels, ...(field === 'row' && centred) },
  } as const;
}

/** The scale spans the intervals and not just the values, so that luck alone does not make a bold pattern. */
function shading(record: SweepRecord) {
  const { measure, halfway } = record;
  const ends = measuredPoints(record).flatMap(({ value, low, high }) => [low ?? value, high ?? value]);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const around = (middle: number) => {
    const reach = Math.max(middle - least, most - middle);
    return { domain: [middle - reach, middle, middle + reach], range: [LOW, MIDDLE, HIGH] };
  };
  const scale =
    halfway === undefined
      ? { domain: [least, most > least ? most : least + 1], range: [MIDDLE, HIGH] }
      : around(halfway);
  const legend = {
    title: axisTitle(measureName(measure), WIDTH / 2),
    orient: 'bottom' as const,
    gradientLength: 240,
    titleLimit: 0,
    titleColor: MUTED,
    titleFontWeight: 'normal' as const,
    labelColor: MUTED,
    ...(isRate(measure) && { format: '.1~%' }),
  };
  return { field: 'value', type: 'quantitative' as const, scale: { ...scale, interpolate: 'rgb' as const }, legend };
}
