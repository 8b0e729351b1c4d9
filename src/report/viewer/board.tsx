import type { Scene } from '../../findings/recording.ts';
import { plain } from '../text.ts';
import { Amounts, changesOf, Glows, Trails } from './changes.tsx';
import { layoutOf, rounded } from './layout.ts';
import { type Cast, PieceLayer } from './pieces.tsx';
import { during, spanned } from './spans.ts';
import { Numbering, TerrainLayer, TerrainLegend } from './terrain.tsx';

/** Room for the numbers of the rows and columns, and for what surrounds a piece at the edge. */
const MARGIN = 18;
/** A board this many times as wide as it is high would be a thin strip, so it scrolls instead. */
const LONG = 3;

interface Props {
  scenes: readonly Required<Scene>[];
  sides: Cast['sides'];
  /** The step after those that were left out, or −1. */
  gap: number;
}

/** The board at every step, with its status lines and its legend. */
export function BoardView({ scenes, sides, gap }: Props) {
  const last = scenes.length - 1;
  const layout = layoutOf(scenes.map(({ board }) => board));
  const terrain = spanned(scenes.map((scene) => scene.terrain));
  const cast = { layout, scenes, sides };
  const changes = changesOf(cast, gap);
  const [width, height] = [layout.width, layout.height].map((length) => rounded(length + 2 * MARGIN));
  const some = (key: 'active' | 'hidden') => scenes.some(({ pieces }) => pieces.some((piece) => piece[key]));
  return (
    <div class="table-top">
      <p class="status">
        {spanned(scenes.map(({ status }) => status.map((line, place) => ({ line, place }))))
          .sort((one, other) => one.item.place - other.item.place)
          .map(({ item, spans }) => (
            <span {...during(spans, last)}>{plain(item.line)}</span>
          ))}
      </p>
      <div class={width > LONG * height ? 'long scroll' : undefined}>
        <svg
          class={`board on-${layout.ground}`}
          viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
          style={`--width:${width}px`}
          aria-label="The board"
        >
          <TerrainLayer layout={layout} terrain={terrain} last={last} />
          <Numbering layout={layout} />
          <Trails changes={changes} {...cast} />
          <Glows changes={changes} {...cast} />
          <PieceLayer {...cast} />
          <Amounts changes={changes} {...cast} />
        </svg>
      </div>
      <ul class="legend">
        <TerrainLegend layout={layout} terrain={terrain} />
        {some('active') && (
          <li>
            <svg viewBox="-30 -30 60 60" aria-hidden="true">
              <circle class="acting" r="25" />
            </svg>
            Acted
          </li>
        )}
        {some('hidden') && (
          <li>
            <svg class="face-down" viewBox="-24 -24 48 48" aria-hidden="true">
              <path d="M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0z" />
            </svg>
            Face down
          </li>
        )}
      </ul>
    </div>
  );
}
