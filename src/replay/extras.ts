import { z } from 'zod';
import type { AnyRules } from '../engine/game.ts';
import type { Scene } from '../engine/scene.ts';
import { failureOf } from '../play/failure.ts';
import { JOB, VARIANT } from '../play/heartbeat.ts';
import type { LoadedVariant } from '../play/seating.ts';

/** The parts of a game that only illustrate it. A fault in one costs the picture, and never the game. */
export const EXTRAS = ['describe', 'scene', 'evaluate', 'ending', 'narration'] as const;
export type Extra = (typeof EXTRAS)[number];
/** Extras that are not to be called, each with the reason. */
export type Disabled = Partial<Record<Extra, string>>;
/** An extra has no reason to think, so it is given far less time than a game. */
export const EXTRA_SECONDS = 5;

// A task has one job and one variant, so those places in its heartbeat are free for other news.
/** The extra being called, counted from 1; or 0. */
export const EXTRA = JOB;
/** How many actions have been applied. */
export const STEP = VARIANT;

/** What an extra did is not what the contract asks for. The message follows the extra's name. */
export class ExtraFault extends Error {}

export const CHANGES_STATE = 'seems to change the state, for the game went another way';

export function faultOf(extra: Extra, thrown: unknown, at: { step: number; game: number; folder: string }): string {
  const where = `At step ${at.step} of game ${at.game}, ${extra}`;
  if (thrown instanceof ExtraFault) return `${where} ${thrown.message}.`;
  const { message, at: place } = failureOf(at.game, thrown, at.folder);
  return `${where} threw${place === undefined ? '' : ` at ${place}`}: ${message}`;
}

/** Rounding may carry a sum of shares just past 1. */
const SLACK = 1e-9;

export function prospectsOf({ game, sides }: LoadedVariant, state: unknown, rules: AnyRules): number[] {
  return sides.map((_, side) => {
    const value: unknown = game.evaluate?.(state, side, rules);
    if (typeof value === 'number' && value >= -SLACK && value <= 1 + SLACK) return value;
    throw new ExtraFault(`gave ${typeof value === 'number' ? value : typeof value}, and not a number from 0 to 1`);
  });
}

export function endingOf({ game }: LoadedVariant, state: unknown, rules: AnyRules): string | undefined {
  const text: unknown = game.ending?.(state, rules) ?? '';
  if (typeof text !== 'string') throw new ExtraFault(`gave ${typeof text}, and not a sentence`);
  return clipped(text.trim()) || undefined;
}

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
  throw new ExtraFault(`gave what cannot be drawn (${path.length > 0 ? `${path.join('.')}: ` : ''}${message})`);
}
