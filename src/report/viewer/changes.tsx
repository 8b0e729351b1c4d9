import type { Piece } from '../../results/recording.ts';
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

/** Above the pieces: health lost or gained, and a cross where a piece left the board. */
export function Blows({ changes, layout, scenes, sides }: Layer) {
  const blows = changes.flatMap((change) => {
    const { step, before, after } = change;
    const healing = healingOf(change);
    if (after !== undefined && healing === 0) return [];
    const piece = after ?? before;
    const [x, y] = layout.pointOf(piece.x, piece.y);
    const reach = Math.round(24 * zoomOf(piece, layout));
    const cross = `M${-reach / 2} ${-reach / 2}l${reach} ${reach}m0 ${-reach}l${-reach} ${reach}`;
    return (
      <g
        class={healing > 0 ? 'healed' : 'hurt'}
        transform={`translate(${x} ${y})`}
        {...during([[step, step]], scenes.length - 1)}
      >
        <circle r={reach} />
        {after === undefined ? (
          <path d={cross} stroke={colourOf(before, sides)} />
        ) : (
          <text y={y < 2 * reach ? reach + 10 : -reach - 8}>{signed(healing)}</text>
        )}
      </g>
    );
  });
  return <g class="blows">{blows}</g>;
}
