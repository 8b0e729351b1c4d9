import type { DistributionRow } from '../../findings/rows.ts';
import { type Bins, binName, binsFor, roundStep, sharesIn } from '../bins.ts';
import type { Chart } from '../content.ts';
import { formatNumber, formatShare } from '../numbers.ts';
import { plain } from '../text.ts';
import {
  atBothWidths,
  axisTitle,
  COLOUR,
  chart,
  type Heading,
  labelKeys,
  type Plot,
  quantity,
  type Scaled,
  TIP,
} from './chart.ts';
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

/** Distributions on shared bins and scales, with a triangle under each mean. */
export function histogram(plan: Histogram): Chart {
  return atBothWidths((width) => layOut(plan, width));
}

function layOut({ panels, axis, of, ...heading }: Histogram, whole: number): Chart {
  const isCrowded = panels.length > 3;
  const columns = isCrowded && whole === WIDTH ? 2 : 1;
  const width = Math.floor((whole - AXIS_WIDTH - GAP * (columns - 1)) / columns);
  // The same bins at any width, so that the notes hold for both.
  const bins = binsFor(
    panels.map((panel) => panel.rows),
    isCrowded ? 30 : 50,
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
      const figure = formatShare(share);
      const tip = plain(`${label ? `${label}. ` : ''}${binName(bins, bin)}: ${figure} of ${of}`);
      return share > 0
        ? { panel: keys.keyOf(label), from: edge(bin), to: edge(bin + 1), share, figure, colour, tip }
        : [];
    }),
  );
  const means = panels
    .filter(({ mean }) => mean >= domain[0] && mean <= domain[1])
    .map(({ label, mean }) => ({ panel: keys.keyOf(label), mean }));
  const x: Scaled = {
    scale: { domain, nice: false, zero: false },
    axis: {
      title: axisTitle(axis, width),
      grid: false,
      values: ticks,
      format: ',.12~r',
      labelFlush: false,
      labelPadding: 4,
    },
  };
  const y: Scaled = { axis: { title: `Share of ${of}`, format: '.1~%', tickCount: 4 } };
  const notes = [...heading.notes, 'A triangle marks the mean.', binNote(bins), tailNote(panels, shares, of)];
  const barWidth = (width * bins.step) / (domain[1] - domain[0]);

  return chart(
    { ...heading, notes },
    {
      values: [...bars, ...means],
      grid: panels.some((panel) => panel.label) ? { columns, spacing: GAP } : undefined,
      width,
      height: panels.length === 1 ? 210 : 125,
      layer: layers(x, y, barWidth),
    },
  );
}

function layers(x: Scaled, y: Scaled, barWidth: number): Plot['layer'] {
  const inset = Math.max(0.5, 0.06 * barWidth);
  const transform = [{ filter: 'isValid(datum.share)' }];
  const figures: Plot['layer'][number] = {
    transform: [...transform, { calculate: '(datum.from + datum.to) / 2', as: 'middle' }],
    mark: { type: 'text', baseline: 'bottom', dy: -3, color: INK, fontSize: SIZE.small, aria: false },
    encoding: { x: quantity('middle', x), y: quantity('share', y), text: { field: 'figure' } },
  };
  return [
    {
      transform,
      mark: { type: 'rect', xOffset: inset, x2Offset: -inset },
      encoding: {
        x: quantity('from', x),
        x2: { field: 'to' },
        y: quantity('share', y),
        y2: { datum: 0 },
        color: COLOUR,
        ...TIP,
      },
    },
    {
      transform: [{ filter: 'isValid(datum.mean)' }],
      mark: {
        type: 'point',
        shape: 'triangle-up',
        filled: true,
        color: INK,
        opacity: 1,
        size: 70,
        y: 'height',
        yOffset: 3,
        aria: false,
      },
      encoding: { x: quantity('mean', x) },
    },
    ...(barWidth >= textWidth('0.01% ', SIZE.small) ? [figures] : []),
  ];
}

/** A whole number stands under the middle of its bar, and a few bins get room around them, to stay bars and not slabs. */
function axisOf({ start, step, count, whole }: Bins, width: number) {
  const edge = (bin: number) => start + bin * step - (whole ? 0.5 : 0);
  const spare = Math.max(0, 5 - count);
  const before = start >= 0 ? Math.min(Math.floor(spare / 2), Math.floor(start / step)) : Math.floor(spare / 2);
  const domain = [edge(-before), edge(count + spare - before)];
  const label = Math.max(...domain.map((end) => textWidth(formatNumber(whole ? Math.ceil(end) : end), SIZE.small)));
  const every = roundStep(Math.max(step, ((domain[1] - domain[0]) * (label + 14)) / width), whole);
  const ticks = [];
  for (let tick = Math.ceil(domain[0] / every); tick * every <= domain[1]; tick++) ticks.push(tick * every + 0);
  return { edge, domain, ticks };
}

function binNote(bins: Bins): string {
  return bins.whole && bins.step > 1 ? `Each bar is ${formatNumber(bins.step)} wide, as in ${binName(bins, 0)}.` : '';
}

function tailNote(panels: Panel[], shares: number[][], of: string): string {
  const missing = Math.max(...shares.map((panel) => 1 - panel.reduce((sum, share) => sum + share, 0)));
  if (missing < 1e-9) return '';
  return `${panels.length > 1 ? 'Up to ' : ''}${formatShare(missing)} of ${of} lie beyond the axis.`;
}
