import { z } from 'zod';
import type { Scene } from '../engine/scene.ts';
import { Nonsense } from './retrace.ts';

// Bounds on what a page can draw, and a report can carry.
const MOST_CELLS = 40_000;
const MOST_TERRAIN = 10_000;
const MOST_PIECES = 1000;
const MOST_STATUS_LINES = 20;
const LONGEST_TEXT = 300;

export function clipped(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

const optional = <Value>(schema: z.ZodType<Value>) => schema.nullish().transform((value) => value ?? undefined);
const text = z.union([z.string(), z.number()]).transform((value) => clipped(String(value)));
const number = z.number().transform((value) => Number(value.toPrecision(5)));
const size = z.number().positive();
const look = z.enum([
  'floor',
  'void',
  'space',
  'wall',
  'rock',
  'rubble',
  'forest',
  'swamp',
  'water',
  'shallows',
  'sand',
  'hazard',
  'objective',
]);

const board = z.object({
  grid: z.enum(['square', 'hex', 'measured']),
  width: size,
  height: size,
  ground: optional(look),
});

const terrain = z.object({
  name: text,
  look,
  x: number,
  y: number,
  width: optional(number),
  height: optional(number),
  mark: optional(text),
});

const piece = z.object({
  id: z.union([z.string(), z.number()]),
  name: text,
  x: number,
  y: number,
  side: optional(z.int()),
  mark: optional(text),
  shape: optional(z.enum(['circle', 'square', 'triangle', 'diamond'])),
  size: optional(size),
  health: optional(number),
  maxHealth: optional(number),
  facing: optional(number),
  active: optional(z.boolean()),
  hidden: optional(z.boolean()),
  note: optional(text),
});

const SCENE: z.ZodType<Scene> = z.object({
  board: board.refine(
    ({ grid, width, height }) => grid === 'measured' || Math.ceil(width) * Math.ceil(height) <= MOST_CELLS,
    {
      error: `more than ${MOST_CELLS} cells`,
    },
  ),
  terrain: optional(z.array(terrain).max(MOST_TERRAIN)),
  pieces: z
    .array(piece)
    .max(MOST_PIECES)
    .refine((pieces) => new Set(pieces.map(({ id }) => id)).size === pieces.length, { error: 'two have the same id' }),
  status: optional(z.array(text).max(MOST_STATUS_LINES)),
});

/** Gives copies that the viewer can draw. A scene itself may point into the state, which goes on changing. */
export function sceneChecker(): (scene: Scene | undefined) => Scene {
  // Terrain is most of a scene and seldom changes, so it is checked only when it does.
  let known: { text: string; terrain: Scene['terrain'] } | undefined;
  return (scene) => {
    const text = JSON.stringify(scene?.terrain ?? []);
    if (text === known?.text) return { ...checked({ ...scene, terrain: undefined }), terrain: known.terrain };
    const whole = checked(scene);
    known = { text, terrain: whole.terrain };
    return whole;
  };
}

function checked(scene: unknown): Scene {
  const { data, error } = SCENE.safeParse(scene);
  if (data !== undefined) return data;
  const [{ path, message }] = error.issues;
  throw new Nonsense(`gave what cannot be drawn (${path.length > 0 ? `${path.join('.')}: ` : ''}${message})`);
}
