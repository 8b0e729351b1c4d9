import type { Board, Piece, Scene, Terrain } from '../engine/scene.ts';
import type { Replay, Step } from './replay.ts';

export type { Board, Look, Piece, Scene, Terrain } from '../engine/scene.ts';

/** A replay for the viewer: of bounded size, and with each scene kept as its difference from the one before. */
export interface Recording extends Omit<Replay, 'steps'> {
  /** The middle of a very long game is left out. */
  steps: RecordedStep[];
  /** How the game failed to go on after the last step, if it did: `hung for 60 s`. */
  stalled?: string;
}

export interface RecordedStep extends Omit<Step, 'action'> {
  /** How many more effects there were. */
  unlisted?: number;
  change?: SceneChange;
  /** Each side's `evaluate` afterwards. A finished game has none. */
  prospects?: number[];
}

/** What is left out is as it was. */
export interface SceneChange {
  board?: Board;
  terrain?: { at: number; remove: number; add: Terrain[] };
  /** A new piece in full; of any other, what changed, with `null` for what it no longer has. */
  pieces?: PieceChange[];
  gone?: Piece['id'][];
  status?: readonly string[];
}

type PieceChange = Pick<Piece, 'id'> & { [Key in keyof Piece]?: Piece[Key] | null };

const isSame = (one: unknown, other: unknown) => one === other || JSON.stringify(one) === JSON.stringify(other);

export function changeBetween(before: Scene | undefined, after: Scene): SceneChange {
  const earlier = new Map(before?.pieces.map((piece) => [piece.id, piece]));
  const pieces = after.pieces.flatMap((piece) => pieceChange(earlier.get(piece.id), piece));
  for (const { id } of after.pieces) earlier.delete(id);
  const terrain = terrainChange(before?.terrain ?? [], after.terrain ?? []);
  return {
    ...(!isSame(before?.board, after.board) && { board: after.board }),
    ...(terrain.remove + terrain.add.length > 0 && { terrain }),
    ...(pieces.length > 0 && { pieces }),
    ...(earlier.size > 0 && { gone: [...earlier.keys()] }),
    ...(!isSame(before?.status ?? [], after.status ?? []) && { status: after.status ?? [] }),
  };
}

function pieceChange(before: Piece | undefined, after: Piece): PieceChange[] {
  if (before === undefined) return [after];
  const keys = Object.keys({ ...before, ...after }) as (keyof Piece)[];
  const changed = keys.filter((key) => before[key] !== after[key]).map((key) => [key, after[key] ?? null]);
  return changed.length === 0 ? [] : [{ id: after.id, ...Object.fromEntries(changed) }];
}

function terrainChange(before: readonly Terrain[], after: readonly Terrain[]) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && isSame(before[head], after[head])) head++;
  let tail = 0;
  while (head + tail < shorter && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  return { at: head, remove: before.length - head - tail, add: after.slice(head, after.length - tail) };
}

/** The scene after each step; none if the game has no `scene`. What did not change is the very same object. */
export function scenesOf({ steps }: Pick<Recording, 'steps'>): Required<Scene>[] {
  const board = steps.at(0)?.change?.board;
  if (board === undefined) return [];
  let scene: Required<Scene> = { board, terrain: [], pieces: [], status: [] };
  return steps.map(({ change }) => {
    scene = changed(scene, change ?? {});
    return scene;
  });
}

function changed(scene: Required<Scene>, change: SceneChange): Required<Scene> {
  const { board = scene.board, status = scene.status, terrain: splice } = change;
  const pieces = new Map(scene.pieces.map((piece) => [piece.id, piece]));
  for (const id of change.gone ?? []) pieces.delete(id);
  for (const piece of change.pieces ?? []) {
    const fields = Object.entries({ ...pieces.get(piece.id), ...piece }).filter(([, value]) => value !== null);
    pieces.set(piece.id, Object.fromEntries(fields) as unknown as Piece);
  }
  const terrain = splice ? scene.terrain.toSpliced(splice.at, splice.remove, ...splice.add) : scene.terrain;
  return { board, terrain, pieces: [...pieces.values()], status };
}
