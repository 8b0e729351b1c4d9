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
