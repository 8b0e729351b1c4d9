import type { Piece } from '../../findings/recording.ts';
import { formatNumber } from '../numbers.ts';
import { type Cast, colourOf, zoomOf } from './pieces.tsx';
import { during } from './spans.ts';

interface Change {
  step: number;
  before: Piece;
  /** Missing for a piece that has left the board. */
  after: Piece | undefined;
}

/** What each step did to each piece. `gap` is the step after those that a long recording leaves out. */
export function changesOf({ scenes }: Cast, gap: number): Change[] {
  return scenes.flatMap(({ pieces }, step) => {
    if (step === 0 || step === gap) return [];
    const now = new Map(pieces.map((piece) => [piece.id, piece]));
    const earlier = scenes[step - 1].pieces;
    const changes = earlier.map((before) => ({ step, before, after: now.get(before.id) }));
    return changes.filter(({ before, after }) => before !== after);
  });
}

/** How much health a piece gained; negative if it was hurt. */
function healingOf({ before, after }: Change): number {
  return before.health === undefined || after?.health === undefined ? 0 : after.health - before.health;
}

function signed(amount: number): string {
  return `${amount > 0 ? '+' : ''}${formatNumber(amount)}`;
}

type Layer = Cast & { changes: readonly Change[] };

/** Beneath the pieces: a line back to where each one came from. */
export function Trails({ changes, layout, scenes, sides }: Layer) {
  const trails = changes.flatMap(({ step, before, after }) => {
    if (after === undefined || (before.x === after.x && before.y === after.y)) return [];
    const [from, to] = [before, after].map(({ x, y }) => layout.pointOf(x, y).join(' '));
    const d = `M${from}m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0M${from}L${to}`;
    return <path d={d} stroke={colourOf(after, sides)} {...during([[step, step]], scenes.length - 1)} />;
  });
  return <g class="trails">{trails}</g>;
}

/**
 * For each step, the box that a small screen must keep in view, as `left,top,right,bottom`. It holds the marked pieces
 * and, if there is no target, those that were hurt. Failing those it holds what moved or arrived, or stays as it was.
 */
export function viewsOf({ changes, layout, scenes, marks }: Layer): string[] {
  const byStep = scenes.map((): Change[] => []);
  for (const change of changes) byStep[change.step].push(change);
  const boxOf = (pieces: readonly Piece[]) => {
    const edges = pieces.map((piece) => {
      const [[x, y], radius] = [layout.pointOf(piece.x, piece.y), 20 * zoomOf(piece, layout)];
      return [x - radius, y - radius, x + radius, y + radius];
    });
    return [Math.min, Math.min, Math.max, Math.max]
      .map((pick, side) => Math.round(pick(...edges.map((edge) => edge[side]))))
      .join();
  };
  let view = [0, 0, layout.width, layout.height].map(Math.round).join();
  return marks.map(({ acting, target }, step) => {
    const known = [...scenes[step].pieces, ...(scenes[step - 1]?.pieces ?? [])];
    const marked = [...acting, target].flatMap((id) => known.find((piece) => piece.id === id) ?? []);
    const piecesOf = (counts: (change: Change) => boolean) =>
      byStep[step].filter(counts).map(({ before, after }) => after ?? before);
    const hurt =
      target === undefined ? piecesOf((change) => change.after === undefined || healingOf(change) !== 0) : [];
    const moved = piecesOf(({ before, after }) => before.x !== after?.x || before.y !== after.y);
    const earlier = new Set(scenes[step - 1]?.pieces.map(({ id }) => id));
    const arrived = scenes[step].pieces.filter(({ id }) => !earlier.has(id));
    const shown = [[...marked, ...hurt], moved, arrived].find(({ length }) => length > 0);
    if (shown !== undefined) view = boxOf(shown);
    return view;
  });
}

/** The blows of every step, each with its place and the attributes that show it. */
function blowsOf({ changes, layout, scenes }: Layer) {
  return changes.flatMap((change) => {
    const { step, before, after } = change;
    const healing = healingOf(change);
    if (after !== undefined && healing === 0) return [];
    const piece = after ?? before;
    const [x, y] = layout.pointOf(piece.x, piece.y);
    const shown = { class: healing > 0 ? 'healed' : 'hurt', ...during([[step, step]], scenes.length - 1) };
    return { piece, isGone: after === undefined, healing, x, y, radius: Math.round(20 * zoomOf(piece, layout)), shown };
  });
}

/** Beneath the pieces: a glow around each one that was hurt or healed, and a cross where one left the board. */
export function Glows(layer: Layer) {
  const glows = blowsOf(layer).map(({ piece, isGone, x, y, radius, shown }) => (
    <g {...shown}>
      <circle cx={x} cy={y} r={radius + 8} />
      {isGone && <path d={crossAt(x, y, radius)} stroke={colourOf(piece, layer.sides)} />}
    </g>
  ));
  return <g class="blows">{glows}</g>;
}

function crossAt(x: number, y: number, size: number): string {
  return `M${x} ${y}m${-size / 2} ${-size / 2}l${size} ${size}m0 ${-size}l${-size} ${size}`;
}

/** Above the pieces: the health lost or gained, on the piece's corner so that it cannot be taken for a neighbour's. */
export function Amounts(layer: Layer) {
  const amounts = blowsOf(layer)
    .filter(({ isGone }) => !isGone)
    .map(({ healing, x, y, radius, shown }) => (
      <text x={x + radius} y={y - radius} {...shown}>
        {signed(healing)}
      </text>
    ));
  return <g class="blows">{amounts}</g>;
}
