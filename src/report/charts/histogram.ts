import type { DistributionRow } from '../../results/rows.ts';
import { type Bins, binName, binsFor, roundStep, sharesIn } from '../bins.ts';
import { formatNumber, formatShare } from '../numbers.ts';
import { plain } from '../text.ts';
import { axisTitle, type Chart, COLOUR, chart, type Heading, LABEL_LINES, labelKeys, TIP } from './chart.ts';
import { textWidth } from './font.ts';
import { INK, SIZE, WIDTH } from './theme.ts';

interface Panel {
  /** Empty for a lone panel that needs no name. */
  label: string;
  colour: string;
  mean: number;
  rows: DistributionRow[];
}

interface Histogram extends Heading {
  /** At least one, each with rows. */
  panels: Panel[];
  axis: string;
  /** What was counted, in the plural: `games`, `attacks`. */
  of: string;
}

const AXIS_WIDTH = 52;
const GAP = 22;

/** Distributions on shared bins and scales, with a dashed line at each mean. */
export function histogram({ panels, axis, of, ...heading }: Histogram): Chart {
  const columns = panels.length <= 3 ? 1 : 2;
  const width = Math.floor((WIDTH - AXIS_WIDTH - GAP * (columns - 1)) / columns);
  const bins = binsFor(
    panels.map((panel) => panel.rows),
    columns === 1 ? 50 : 30,
  );
  const keys = labelKeys(
    panels.map((panel) => panel.label),
    width,
    true,
  );
  const shares = panels.map((panel) => sharesIn(bins, panel.rows));
  const { edge, domain, ticks } = axisOf(bins, width);

  const bars = panels.flatMap(({ label, colour }, panel) =>
    shares[panel].flatMap((share, bin) => {
      const tip = plain(`${label ? `${label}. ` : ''}${binName(bins, bin)}: ${formatShare(share)} of ${of}`);
      return share > 0 ? { panel: keys.keyOf(label), from: edge(bin), to: edge(bin + 1), share, colour, tip } : [];
    }),
  );
  const means = panels
    .filter(({ mean }) => mean >= domain[0] && mean <= domain[1])
    .map(({ label, mean }) => ({ panel: keys.keyOf(label), mean }));
  const x = (field: string) =>
    ({
      field,
      type: 'quantitative',
      scale: { domain, nice: false, zero: false },
      axis: { title: axisTitle(axis, width), grid: false, values: ticks, format: ',.12~r', labelFlush: false },
    }) as const;
  const notes = [...heading.notes, 'A dashed line marks the mean.', binNote(bins), tailNote(panels, shares, of)];

  return chart(
    { ...heading, notes },
    {
      data: { values: [...bars, ...means] },
      facet: {
        field: 'panel',
        type: 'ordinal',
        title: null,
        header: panels[0].label ? { labelExpr: LABEL_LINES } : { labels: false },
      },
      columns,
      spacing: GAP,
      spec: {
        width,
        height: panels.length === 1 ? 210 : 125,
        layer: [
          {
            transform: [{ filter: 'isValid(datum.share)' }],
            mark: { type: 'rect', xOffset: 0.5, x2Offset: -0.5 },
            encoding: {
              x: x('from'),
              x2: { field: 'to' },
              y: {
                field: 'share',
                type: 'quantitative',
                axis: { title: `Share of ${of}`, format: '.1~%', tickCount: 4 },
              },
              y2: { datum: 0 },
              color: COLOUR,
              ...TIP,
            },
          },
          {
            transform: [{ filter: 'isValid(datum.mean)' }],
            mark: { type: 'rule', color: INK, strokeDash: [3, 3], aria: false },
            encoding: { x: x('mean') },
          },
        ],
      },
    },
  );
}

/** A whole number stands under the middle of its bar, and a few bins get room around them, to stay bars and not slabs. */
function axisOf({ start, step, count, whole }: Bins, width: number) {
  const edge = (bin: number) => start + bin * step - (whole ? 0.5 : 0);
  const spare = Math.max(0, 6 - count);
  const before = start >= 0 ? Math.min(Math.floor(spare / 2), Math.floor(start / step)) : Math.floor(spare / 2);
  const domain = [edge(-before), edge(count + spare - before)];
  const label = Math.max(...domain.map((end) => textWidth(formatNumber(whole ? Math.ceil(end) : end), SIZE.small)));
  const every = roundStep(Math.max(step, ((domain[1] - domain[0]) * (label + 14)) / width), whole);
  const ticks = [];
  for (let tick = Math.ceil(domain[0] / every); tick * every <= domain[1]; tick++) ticks.push(tick * every + 0);
  return { edge, domain, ticks };
}

function binNote(bins: Bins): string {
  return bins.whole && bins.step > 1
    ? `Each bar covers ${formatNumber(bins.step)} values, as in ${binName(bins, 0)}.`
    : '';
}

function tailNote(panels: Panel[], shares: number[][], of: string): string {
  const missing = Math.max(...shares.map((panel) => 1 - panel.reduce((sum, share) => sum + share, 0)));
  if (missing < 1e-9) return '';
  return `${panels.length > 1 ? 'Up to ' : ''}${formatShare(missing)} of ${of} lie beyond the axis.`;
}
