import type { AnyGame, AnyRules } from '../../engine/game.ts';
import { type BoardPart, cellAt, fieldOf, itemsOf, type Name, type Part, sizeOf } from './layout.ts';

/** All that is needed to turn a state into the network's inputs. */
export interface Layout {
  sides: number;
  /** How many numbers the game's own `features` gives. */
  features: number;
  state?: Part;
}

/** A larger number stands for "never" or "none", and would swamp the rest. */
const LARGEST = 1e9;

/** Adds the numbers for `value` to the inputs, from index `at`. */
type Writer = (value: unknown, at: number) => void;

export function inputCount({ sides, features, state }: Layout): number {
  return 2 * sides + features + sizeOf(state);
}

/** Turns states into numbers, as one side sees them. */
export class Encoder {
  readonly inputs: Float32Array;
  private readonly layout: Layout;
  private readonly game: AnyGame;
  private readonly rules: AnyRules;
  private readonly side: number;
  private readonly write: Writer | undefined;

  constructor(layout: Layout, game: AnyGame, rules: AnyRules, side: number) {
    this.layout = layout;
    this.game = game;
    this.rules = rules;
    this.side = side;
    this.inputs = new Float32Array(inputCount(layout));
    this.write = layout.state && writerOf(layout.state, this.inputs, side);
  }

  /** Fills `inputs` for a game that is not over, in which `actor` decides next. */
  read(state: unknown, actor: number): void {
    const { inputs, side } = this;
    const { sides, features } = this.layout;
    inputs.fill(0);
    inputs[side] = 1;
    inputs[sides + ((actor - side + sides) % sides)] = 1;
    if (features > 0) {
      const given = featuresOf(this.game, state, side, this.rules, features);
      for (let i = 0; i < features; i++) inputs[2 * sides + i] = given[i];
    }
    this.write?.(state, 2 * sides + features);
  }
}

export function featuresOf(game: AnyGame, state: unknown, side: number, rules: AnyRules, count?: number) {
  const given = game.features?.(state, side, rules) ?? [];
  if (given.length === undefined) throw new TypeError('features must give a list of numbers');
  if (count !== undefined && given.length !== count) {
    throw new RangeError(`features must always give as many numbers, but gave ${count} and then ${given.length}`);
  }
  for (let i = 0; i < given.length; i++) {
    if (!Number.isFinite(Number(given[i]))) throw new RangeError(`features gave ${given[i]} as its number ${i + 1}`);
  }
  return given;
}

function writerOf(part: Part, inputs: Float32Array, side: number): Writer {
  if (part.kind === 'board') return boardWriter(part, inputs);
  if (part.kind === 'value') {
    const { names, isNumber } = part;
    const places = new Map<unknown, number>(names.map((name, index) => [name, index]));
    const count = names.length;
    const smallPlaces = Int16Array.from({ length: 64 }, (_, value) => places.get(value) ?? -1);
    return (value, at) => {
      const isNumeric = typeof value === 'number';
      if (isNumber && isNumeric && Math.abs(value) < LARGEST) inputs[at + count] += value;
      if (count === 0) return;
      const place = isNumeric && (value & 63) === value ? smallPlaces[value] : (places.get(value ?? null) ?? -1);
      if (place >= 0) inputs[at + place]++;
    };
  }
  if (part.kind === 'record') {
    const keys = part.fields.map(([key]) => key);
    const writers = part.fields.map(([, field]) => writerOf(field, inputs, side));
    const sizes = part.fields.map(([, field]) => sizeOf(field));
    const piles = part.pooled?.keys ?? [];
    const writePooled = part.pooled && writerOf(part.pooled.item, inputs, side);
    return (value, start) => {
      let at = start;
      for (let i = 0; i < keys.length; at += sizes[i++]) writers[i](fieldOf(value, keys[i]), at);
      for (let i = 0; i < piles.length; i++) {
        const items = itemsOf(fieldOf(value, piles[i])) ?? [];
        for (let index = 0; index < items.length; index++) writePooled?.(items[index], at);
      }
    };
  }
  const writeItem = writerOf(part.item, inputs, side);
  const size = sizeOf(part.item);
  if (part.kind === 'sides') {
    const keys = part.keys.map((_, index) => part.keys[(index + side) % part.keys.length]);
    return (value, at) => {
      for (let i = 0; i < keys.length; i++) writeItem(fieldOf(value, keys[i]), at + i * size);
    };
  }
  const { places, isCounted } = part;
  return (value, at) => {
    const items = itemsOf(value);
    if (items === undefined) return;
    inputs[at] += items.length;
    for (let i = 0; i < places && i < items.length; i++) writeItem(items[i], at + 1 + i * size);
    if (isCounted) for (let i = 0; i < items.length; i++) writeItem(items[i], at + 1 + places * size);
  };
}

/**
 * For each mark: the cells that it holds, the cells that would complete a line for it, and how many lines it alone
 * has begun, by its number of marks there. Boards differ little from call to call, so only the changes are worked out.
 */
function boardWriter(part: BoardPart, inputs: Float32Array): Writer {
  const { marks, lines, columns, cells: places } = part;
  const cells = places.length;
  const length = lines[0]?.length ?? 0;
  const numbers = new Float32Array(sizeOf(part));
  const size = numbers.length / marks.length;
  const unseen = {};
  const seen: unknown[] = Array.from({ length: cells }, () => unseen);
  const held = new Int8Array(cells).fill(-1);
  const through = Array.from(held, (_, cell) => lines.flatMap((line, index) => (line.includes(cell) ? [index] : [])));
  /** By line: three bits for each mark's count there; and the sum of its empty cells, which names the last one. */
  const codes = new Int32Array(lines.length);
  const gaps = Int32Array.from(lines, (line) => line.reduce((sum, cell) => sum + cell));
  /** By code, for a line that one mark has to itself: that mark. */
  const owners = new Int8Array(8 ** marks.length).fill(-1);
  for (const mark of marks.keys()) for (let count = 1; count <= length; count++) owners[count << (3 * mark)] = mark;

  const countLine = (line: number, sign: number) => {
    const mark = owners[codes[line]];
    if (mark < 0) return;
    const count = codes[line] >> (3 * mark);
    numbers[mark * size + 2 * cells + count - 1] += sign;
    if (count === length - 1) numbers[mark * size + cells + gaps[line]] += sign;
  };
  const put = (cell: number, mark: number, sign: number) => {
    if (mark < 0) return;
    numbers[mark * size + cell] += sign;
    const crossing = through[cell];
    for (let i = 0; i < crossing.length; i++) {
      const line = crossing[i];
      countLine(line, -1);
      codes[line] += sign << (3 * mark);
      gaps[line] -= sign * cell;
      countLine(line, 1);
    }
  };
  return (board, at) => {
    const flat = columns === 0 ? ((board ?? []) as ArrayLike<unknown>) : undefined;
    for (let cell = 0; cell < cells; cell++) {
      const value = flat === undefined ? cellAt(board, places[cell], columns) : flat[places[cell]];
      if (value === seen[cell]) continue;
      seen[cell] = value;
      put(cell, held[cell], -1);
      held[cell] = marks.indexOf((value ?? null) as Name);
      put(cell, held[cell], 1);
    }
    inputs.set(numbers, at);
  };
}
