import type { Scene } from '../../findings/recording.ts';
import { plain } from '../text.ts';
import { Amounts, changesOf, Glows, Trails, viewsOf } from './changes.tsx';
import { layoutOf, rounded } from './layout.ts';
import { activeIn, type Cast, PieceLayer, smallestWriting, TargetMark } from './pieces.tsx';
import { during, spanned } from './spans.ts';
import { Numbering, TerrainLayer, TerrainLegend } from './terrain.tsx';

/** Room for the numbers of the rows and columns, and for what surrounds a piece at the edge. */
const MARGIN = 18;

interface Props {
  scenes: readonly Scene[];
  sides: Cast['sides'];
  /** By scene. Default: the pieces that each scene calls active. */
  marks?: Cast['marks'];
  /** The step after those that were left out. */
  gap?: number;
}

/** The board at every step, with its status lines and its legend. One scene alone gives a still picture. */
export function BoardView({
  scenes,
  sides,
  marks = scenes.map((scene) => ({ acting: activeIn(scene) })),
  gap = -1,
}: Props) {
  const last = scenes.length - 1;
  const layout = layoutOf(scenes.map(({ board }) => board));
  const terrain = spanned(scenes.map((scene) => scene.terrain ?? []));
  const cast = { layout, scenes, sides, marks };
  const changes = changesOf(cast, gap);
  const [width, height] = [layout.width, layout.height].map((length) => rounded(length + 2 * MARGIN));
  return (
    <div class="table-top">
      <p class="status">
        {spanned(scenes.map(({ status = [] }) => status.map((line, place) => ({ line, place }))))
          .sort((one, other) => one.item.place - other.item.place)
          .map(({ item, spans }) => (
            <span {...during(spans, last)}>{plain(item.line)}</span>
          ))}
      </p>
      <div class="frame" data-views={viewsOf({ changes, ...cast }).join(' ')} data-writing={smallestWriting(cast)}>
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
        {marks.some(({ acting }) => acting.length > 0) && (
          <li>
            <svg viewBox="-30 -30 60 60" aria-hidden="true">
              <circle class="acting" r="25" />
            </svg>
            Acted
          </li>
        )}
        {marks.some(({ target }) => target !== undefined) && (
          <li>
            <svg viewBox="-36 -36 72 72" aria-hidden="true">
              <TargetMark />
            </svg>
            Target
          </li>
        )}
        {scenes.some(({ pieces }) => pieces.some(({ hidden }) => hidden)) && (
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
