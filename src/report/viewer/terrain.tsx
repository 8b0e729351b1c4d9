import type { Look, Terrain } from '../../findings/recording.ts';
import { plain } from '../text.ts';
import { CELL, type Layout, rounded, stamped } from './layout.ts';
import { LOOKS, textOn } from './looks.ts';
import { during, type Spanned } from './spans.ts';

const MOST_LEGEND_NAMES = 4;
const MOST_RULER_LINES = 16;

interface Ground {
  layout: Layout;
  terrain: readonly Spanned<Terrain>[];
  last: number;
}

export function TerrainLayer({ layout, terrain, last }: Ground) {
  const { ground, area, grid } = layout;
  return (
    <g class="terrain">
      {ground !== 'void' && <Patch layout={layout} look={ground} areas={[{ name: '', look: ground, ...area }]} />}
      {grid === 'measured' && <path class="ruler" d={rulerLines(layout)} stroke={LOOKS[ground].ink} />}
      {runsOf(terrain, layout).map((run) => (
        <g {...during(run[0].spans, last)}>
          <Patch layout={layout} look={run[0].item.look} areas={run.map(({ item }) => item)} />
        </g>
      ))}
    </g>
  );
}

/** Neighbours in the list that look alike, and come and go together, are drawn as one. */
function runsOf(terrain: readonly Spanned<Terrain>[], { grid }: Layout): Spanned<Terrain>[][] {
  const runs: Spanned<Terrain>[][] = [];
  const keyOf = ({ item, spans }: Spanned<Terrain>) => `${item.look} ${spans}`;
  for (const entry of terrain) {
    const run = runs.at(-1);
    if (run !== undefined && grid !== 'measured' && keyOf(run[0]) === keyOf(entry)) run.push(entry);
    else runs.push([entry]);
  }
  return runs;
}

function Patch({ layout, look, areas }: { layout: Layout; look: Look; areas: Terrain[] }) {
  const { fill, ink, motif } = LOOKS[look];
  const motifs =
    motif &&
    stamped(
      areas.flatMap((area) => motifPoints(area, layout)),
      motif,
    );
  const marks = areas.flatMap((area) => {
    if (!area.mark) return [];
    const [x, y] = middleOf(area, layout);
    return (
      <text x={x} y={y} fill={textOn(fill)}>
        {plain(area.mark)}
      </text>
    );
  });
  return (
    <>
      <path class="patch" d={areas.map(layout.outlineOf).join('')} fill={fill} stroke={ink} />
      {motifs && <path class="motif" d={motifs} stroke={ink} />}
      {marks}
    </>
  );
}

function motifPoints(area: Terrain, layout: Layout) {
  if (area.mark) return [];
  if (layout.grid !== 'measured') return layout.cellsOf(area);
  const hasRoom = Math.min(area.width ?? 1, area.height ?? 1) * layout.scale >= 0.6 * CELL;
  return hasRoom ? [middleOf(area, layout)] : [];
}

function middleOf({ x, y, width = 1, height = 1 }: Terrain, { grid, pointOf }: Layout) {
  const inset = grid === 'measured' ? 0 : 1;
  return pointOf(x + (width - inset) / 2, y + (height - inset) / 2);
}

/** The round distance between the faint lines of a measured board. */
function rulerStep({ area }: Layout): number {
  const least = Math.max(area.width, area.height) / MOST_RULER_LINES;
  const power = 10 ** Math.floor(Math.log10(least));
  return Number((power * ([1, 2, 5].find((step) => step * power >= least) ?? 10)).toPrecision(1));
}

function rulerLines(layout: Layout): string {
  const { width, height, scale } = layout;
  const gap = rulerStep(layout) * scale;
  const marks = (length: number) =>
    Array.from({ length: Math.floor(length / gap) }, (_, line) => rounded((line + 1) * gap));
  return [
    ...marks(width).map((x) => `M${x} 0V${rounded(height)}`),
    ...marks(height).map((y) => `M0 ${y}H${rounded(width)}`),
  ].join('');
}

/** Columns and rows, counted from 0 as a scene counts them. */
export function Numbering({ layout: { grid, area, pointOf } }: Pick<Ground, 'layout'>) {
  if (grid === 'measured') return null;
  const upTo = (length: number) => Array.from({ length: Math.ceil(length) }, (_, index) => index);
  return (
    <g class="numbering">
      {upTo(area.width).map((column) => (
        <text x={pointOf(column, 0)[0]} y={-9}>
          {column}
        </text>
      ))}
      {upTo(area.height).map((row) => (
        <text x={-10} y={pointOf(0, row)[1]}>
          {row}
        </text>
      ))}
    </g>
  );
}

export function TerrainLegend({ layout, terrain }: Omit<Ground, 'last'>) {
  const byLook = new Map<Look, { names: Set<string>; hasMotif: boolean }>();
  for (const { item } of terrain.filter(({ item }) => item.name !== '')) {
    const entry = byLook.get(item.look) ?? { names: new Set(), hasMotif: false };
    byLook.set(item.look, { names: entry.names.add(item.name), hasMotif: entry.hasMotif || !item.mark });
  }
  return (
    <>
      {[...byLook].map(([look, { names, hasMotif }]) => {
        const { fill, ink, motif } = LOOKS[look];
        const shown = [...names].slice(0, MOST_LEGEND_NAMES).join(', ');
        return (
          <li>
            <svg viewBox="-16 -16 32 32" aria-hidden="true">
              <path class="patch" d="M-15-15h30v30h-30z" fill={fill} stroke={ink} />
              {motif && hasMotif && <path class="motif" d={`M0 0${motif}`} stroke={ink} />}
            </svg>
            {plain(names.size > MOST_LEGEND_NAMES ? `${shown}…` : shown)}
          </li>
        );
      })}
      {layout.grid === 'measured' && <li>Lines are {rulerStep(layout)} apart</li>}
    </>
  );
}
