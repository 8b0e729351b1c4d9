import type { Piece, Scene } from '../../findings/recording.ts';
import { formatNumber } from '../numbers.ts';
import { plain } from '../text.ts';
import { type Layout, rounded } from './layout.ts';
import { textOn } from './looks.ts';
import { during, spanned } from './spans.ts';

/** Each is drawn 40 units wide, about its centre, and then scaled. */
const SHAPES: Record<NonNullable<Piece['shape']>, string> = {
  circle: 'M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0z',
  square: 'M-14-18h28q4 0 4 4v28q0 4-4 4h-28q-4 0-4-4v-28q0-4 4-4z',
  triangle: 'M0-25L21 17H-21z',
  diamond: 'M0-23L23 0L0 23L-23 0z',
};
/** A triangle that has a facing is notched, or its three corners could not be told apart. */
const DART = 'M0-27L19 20L0 13L-19 20z';
const POINTER = 'M0-31l9 11h-18z';
const DRAWN_WIDTH = 40;
const BAR_WIDTH = 36;
/** In the picture's units. A piece true to scale could be too small to see. */
const SMALLEST = 20;
const NEUTRAL = '#6b7785';

const TARGET = 'M-28 0a28 28 0 1 0 56 0a28 28 0 1 0-56 0M-36 0h13M36 0h-13M0-36v13M0 36v-13';

/** The pieces that a step is about. */
export interface Marks {
  acting: readonly Piece['id'][];
  target?: Piece['id'];
}

export function activeIn({ pieces }: Scene): Piece['id'][] {
  return pieces.filter(({ active }) => active).map(({ id }) => id);
}

export function TargetMark(shown: ReturnType<typeof during>) {
  return <path class="target" d={TARGET} {...shown} />;
}

function markOf({ mark, name }: Piece): string[] {
  return [...(mark ?? [...name.trim()][0]?.toUpperCase() ?? '')].slice(0, 3);
}

function fontSizeOf({ length }: readonly string[]): number {
  return length > 1 ? rounded(42 / (length * 0.55 + 0.9)) : 23;
}

/** The height of the smallest writing on any piece, in the picture's units. */
export function smallestWriting({ scenes, layout }: Cast): number {
  const sizes = new Set(
    scenes.flatMap(({ pieces }) => pieces.map((piece) => fontSizeOf(markOf(piece)) * zoomOf(piece, layout))),
  );
  return rounded(Math.min(fontSizeOf([]), ...sizes));
}

export interface Cast {
  /** By scene. */
  marks: readonly Marks[];
  layout: Layout;
  scenes: readonly Scene[];
  sides: readonly { name: string; colour: string }[];
}

export function zoomOf({ size }: Pick<Piece, 'size'>, { pieceSize, scale }: Layout): number {
  return Number((Math.max(SMALLEST, (size ?? pieceSize) * scale) / DRAWN_WIDTH).toFixed(2));
}

export function colourOf({ side }: Pick<Piece, 'side'>, sides: Cast['sides']): string {
  return sides[side ?? -1]?.colour ?? NEUTRAL;
}

/** Smaller pieces are drawn later, so that one which shares a cell with a larger still shows. */
export function PieceLayer({ layout, scenes, sides, marks }: Cast) {
  const lives = new Map<Piece['id'], (Piece | undefined)[]>();
  for (const [step, { pieces }] of scenes.entries()) {
    for (const piece of pieces) {
      const life = lives.get(piece.id) ?? Array.from(scenes, (): Piece | undefined => undefined);
      life[step] = piece;
      lives.set(piece.id, life);
    }
  }
  const sizeOf = (life: (Piece | undefined)[]) => zoomOf(life.find(Boolean) ?? {}, layout);
  const ordered = [...lives].sort(([, one], [, other]) => sizeOf(other) - sizeOf(one));
  return (
    <g>
      {ordered.map(([id, life]) => (
        <Figure id={id} marks={marks} life={life} layout={layout} sides={sides} />
      ))}
    </g>
  );
}

function Figure({
  id,
  life,
  layout,
  sides,
  marks,
}: Omit<Cast, 'scenes'> & { id: Piece['id']; life: (Piece | undefined)[] }) {
  const last = life.length - 1;
  /** Each value that a part of the piece takes, with the attributes that show it at the right steps. */
  const parts = <Part,>(partOf: (piece: Piece, step: number) => Part | undefined) =>
    spanned(life.map((piece, step) => [piece && partOf(piece, step)].filter((part) => part !== undefined))).map(
      ({ item, spans }) => [item, during(spans, last)] as const,
    );
  const track = trackOf(life, layout);
  const [, x, y, turn, zoom] = track[track.length - 1];
  const bodies = parts((piece) => ({
    outline: piece.shape === 'triangle' && piece.facing !== undefined ? DART : SHAPES[piece.shape ?? 'circle'],
    hasPointer: piece.shape !== 'triangle' && piece.facing !== undefined,
    colour: colourOf(piece, sides),
    hidden: piece.hidden,
    mark: markOf(piece),
  }));
  // A piece that this step took off the board is still marked, where it stood.
  const whenMarked = (isMarked: (marked: Marks) => boolean) =>
    spanned(marks.map((marked, step) => (isMarked(marked) && (life[step] ?? life[step - 1]) ? [true] : []))).map(
      ({ spans }) => during(spans, last),
    );
  return (
    <g
      class="piece role-mark"
      data-track={track.join(' ')}
      style={`--x:${x}px;--y:${y}px;--turn:${turn}deg;--zoom:${zoom}`}
    >
      {whenMarked(({ acting }) => acting.includes(id)).map((shown) => (
        <circle class="acting" r="27" {...shown} />
      ))}
      {whenMarked(({ target }) => target === id).map(TargetMark)}
      {bodies.map(([{ outline, hasPointer, colour, hidden, mark }, shown]) => (
        <g class={hidden ? 'face-down' : 'face-up'} style={`color:${colour}`} {...shown}>
          <path d={hasPointer ? outline + POINTER : outline} />
          <text fill={hidden ? '#111' : textOn(colour)} font-size={fontSizeOf(mark)}>
            {plain(mark.join(''))}
          </text>
        </g>
      ))}
      {parts(healthBarOf).map(([width, shown]) => (
        <g class={width <= BAR_WIDTH / 3 ? 'health low' : 'health'} {...shown}>
          <path d={`M-18 22h${BAR_WIDTH}`} />
          <path d={`M-18 22h${width}`} />
        </g>
      ))}
      {parts((piece) => labelOf(piece, sides)).map(([label, shown]) => (
        <circle class="label" r="12" aria-label={label} {...shown} />
      ))}
    </g>
  );
}

function healthBarOf({ health, maxHealth }: Piece): number | undefined {
  if (health === undefined || maxHealth === undefined || maxHealth <= 0) return undefined;
  return rounded(BAR_WIDTH * Math.min(1, Math.max(0, health / maxHealth)));
}

function labelOf({ name, side, health, maxHealth, hidden, note }: Piece, sides: Cast['sides']): string {
  const owner = sides[side ?? -1]?.name;
  const most = maxHealth === undefined ? '' : ` of ${formatNumber(maxHealth)}`;
  const facts = [
    owner === undefined || owner === name ? name : `${name} (${owner})`,
    health !== undefined && `health ${formatNumber(health)}${most}`,
    hidden && 'face down',
    note,
  ];
  return plain(facts.filter(Boolean).join(' · '));
}

type Pose = [step: number, x: number, y: number, turn: number, zoom: number];

/** A pose for each step at which it changes. Turns add up past 360°, so that the piece swings the short way round. */
function trackOf(life: readonly (Piece | undefined)[], layout: Layout): Pose[] {
  const track: Pose[] = [];
  for (const [step, piece] of life.entries()) {
    if (piece === undefined) continue;
    const before = track.at(-1);
    const facing = piece.facing ?? 0;
    const laps = before === undefined ? 0 : Math.round((before[3] - facing) / 360);
    const pose: Pose = [step, ...layout.pointOf(piece.x, piece.y), rounded(facing + 360 * laps), zoomOf(piece, layout)];
    if (pose.some((value, index) => index > 0 && value !== before?.[index])) track.push(pose);
  }
  return track;
}
