import { findLines } from './lines.ts';

export type Name = string | number | boolean | null;

/** One input for each name that the value may be, and one for its size if it is a number. */
export interface ValuePart {
  kind: 'value';
  names: Name[];
  isNumber: boolean;
}

export interface RecordPart {
  kind: 'record';
  fields: [key: string, part: Part][];
  /** Lists of like things, also counted as one: a player's deck, hand and discards, say. */
  pooled?: { keys: string[]; item: Part };
}

/** Its length, its first `places` items one by one and, if it `isCounted`, all its items added up. */
export interface ListPart {
  kind: 'list';
  item: Part;
  places: number;
  isCounted: boolean;
}

/** One item for each side, read from the learner's own onwards, so that a lesson in one seat serves in all. */
export interface SidesPart {
  kind: 'sides';
  item: Part;
  keys: (string | number)[];
}

/** Cells that are empty or hold one of a few marks. With `columns`, it is a list of rows of that length. */
export interface BoardPart {
  kind: 'board';
  columns: number;
  /** The places, counted row by row, that were ever seen marked. */
  cells: number[];
  marks: Name[];
  /** Indices into `cells` that end the game when one mark fills them. */
  lines: number[][];
}

/** How one part of a state becomes numbers. Plain data, since it is kept in a player's file. */
export type Part = ValuePart | RecordPart | ListPart | SidesPart | BoardPart;

/** What one part of the state held in sample positions, and just before and after the last action of some games. */
export interface Samples {
  values: unknown[];
  endings: [before: unknown, after: unknown][];
}

const MOST_INPUTS = 1500;
const MOST_DEPTH = 6;
const MOST_SAMPLES = 12_000;
const MOST_FIELDS = 200;
const MOST_NAMES = 64;
/** A number with more values than this is a quantity, unless it is an item of a list, where it may stand for a card. */
const MOST_LEVELS = 8;
/** A state that is small even so can afford more: in a game such as Nim, 12 and 13 have nothing in common. */
const SMALL_STATE = { levels: 32, inputs: 80 };
const SHORT_LIST = 4;
const BOARD = { leastCells: 9, mostCells: 400, mostMarks: 4 };

interface Place {
  sides: readonly string[];
  levels: number;
  depth: number;
  /** It is within a list whose items are added up. */
  isCounted: boolean;
  owners: ReadonlySet<unknown>;
}

/** Works out from sample states how to read any state of the game. `undefined` if nothing in them ever changes. */
export function findLayout(samples: Samples, sides: readonly string[]): Part | undefined {
  const layoutOf = (levels: number) =>
    partOf(samples, { sides, levels, depth: 0, isCounted: false, owners: new Set() });
  const coarse = layoutOf(MOST_LEVELS);
  const fine = sizeOf(coarse) <= SMALL_STATE.inputs ? layoutOf(SMALL_STATE.levels) : coarse;
  return sizeOf(fine) <= SMALL_STATE.inputs ? fine : coarse;
}

export function sizeOf(part: Part | undefined): number {
  switch (part?.kind) {
    case 'value':
      return part.names.length + Number(part.isNumber);
    case 'record':
      return part.fields.reduce((sum, [, field]) => sum + sizeOf(field), sizeOf(part.pooled?.item));
    case 'list':
      return 1 + sizeOf(part.item) * (part.places + Number(part.isCounted));
    case 'sides':
      return sizeOf(part.item) * part.keys.length;
    case 'board': {
      const cells = part.cells.length;
      return part.marks.length * (part.lines.length === 0 ? cells : 2 * cells + part.lines[0].length);
    }
    default:
      return 0;
  }
}

export function fieldOf(value: unknown, key: string | number): unknown {
  if (typeof value !== 'object' || value === null) return undefined;
  if (value instanceof Map) return value.get(key) ?? value.get(Number(key));
  return (value as Record<string | number, unknown>)[key];
}

export function itemsOf(value: unknown): ArrayLike<unknown> | undefined {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as ArrayLike<unknown>;
  return value instanceof Set ? [...value] : undefined;
}

function partOf(samples: Samples, place: Place): Part | undefined {
  const { values } = samples;
  if (values.length === 0 || (!place.isCounted && values.every((value) => value === values[0]))) return undefined;
  const objects = values.filter(isObject);
  if (objects.length === 0) return boardOf(samples, place) ?? valuePartOf(values, place.levels);
  if (place.depth >= MOST_DEPTH || place.owners.has(objects[0])) return undefined;
  const inner = { ...place, depth: place.depth + 1, owners: new Set([...place.owners, ...objects]) };
  const lists = objects.map(itemsOf).filter((list) => list !== undefined);
  if (lists.length === 0) return recordOf(samples, objects, inner);
  if (!place.isCounted && lists.every((list) => isSameList(list, lists[0]))) return undefined;
  return boardOf(samples, place) ?? listOf(lists, inner);
}

function valuePartOf(values: unknown[], mostLevels: number): ValuePart | undefined {
  const distinct = [...new Set(values.map((value) => value ?? null))].filter(isName);
  const numbers = distinct.filter((value) => typeof value === 'number');
  const words = distinct.filter((value) => typeof value !== 'number' && value !== false).slice(0, MOST_NAMES);
  const isFew = numbers.length > 2 && numbers.length <= mostLevels;
  const part: ValuePart = { kind: 'value', names: [...words, ...(isFew ? numbers : [])], isNumber: numbers.length > 0 };
  return sizeOf(part) === 0 ? undefined : part;
}

function recordOf({ values, endings }: Samples, objects: object[], place: Place): Part | undefined {
  const found = new Set<string>();
  for (const item of objects)
    for (const key of item instanceof Map ? item.keys() : Object.keys(item)) found.add(`${key}`);
  const keys = [...found].slice(0, MOST_FIELDS);
  const { sides } = place;
  if (sides.length > 1 && keys.length === sides.length && sides.every((side) => found.has(side))) {
    return sidesOf(objects, [...sides], place);
  }
  const fields = keys.flatMap((key): RecordPart['fields'] => {
    const part = partOf(
      {
        values: values.map((value) => fieldOf(value, key)),
        endings: endings.map(([before, after]) => [fieldOf(before, key), fieldOf(after, key)]),
      },
      place,
    );
    return part === undefined ? [] : [[key, part]];
  });
  const part: RecordPart = { kind: 'record', fields };
  const piles = fields.flatMap(([key, field]) => (field.kind === 'list' && field.isCounted ? [key] : []));
  if (piles.length > 1) {
    const lists = piles.flatMap((key) => objects.map((value) => itemsOf(fieldOf(value, key)) ?? []));
    const item = itemOf(lists, { ...place, isCounted: true });
    if (item !== undefined && sizeOf(item) <= 2 * MOST_NAMES) part.pooled = { keys: piles, item };
  }
  while (sizeOf(part) > MOST_INPUTS / (place.depth > 1 ? sides.length : 1) && fields.length > 0) {
    const sizes = fields.map(([, field]) => sizeOf(field));
    fields.splice(sizes.indexOf(Math.max(...sizes)), 1);
  }
  return fields.length === 0 ? undefined : part;
}

function sidesOf(owners: unknown[], keys: SidesPart['keys'], place: Place): SidesPart | undefined {
  const values = owners.flatMap((owner) => keys.map((key) => fieldOf(owner, key)));
  const item = partOf({ values, endings: [] }, place);
  return item && { kind: 'sides', item, keys };
}

function listOf(lists: ArrayLike<unknown>[], place: Place): Part | undefined {
  const longest = longestOf(lists);
  const isFixed = lists.every(({ length }) => length === longest);
  if (isFixed && longest > 1 && longest === place.sides.length) return sidesOf(lists, [...place.sides.keys()], place);
  const item = itemOf(lists, { ...place, isCounted: place.isCounted || !isFixed }) ?? {
    kind: 'record',
    fields: [],
  };
  const places = (isFixed || longest <= SHORT_LIST) && longest * sizeOf(item) < MOST_INPUTS / 2 ? longest : 0;
  const hasNames = item.kind === 'value' && item.names.some((name) => typeof name === 'string');
  return { kind: 'list', item, places, isCounted: !isFixed || places === 0 || hasNames };
}

function itemOf(lists: ArrayLike<unknown>[], place: Place): Part | undefined {
  const stride = Math.ceil(lists.reduce((sum, { length }) => sum + length, 1) / MOST_SAMPLES);
  // A stride that shares a factor with the number of sides would see only one side's lists.
  const values = lists.filter((_, index) => (index * 0.618034) % 1 < 1 / stride).flatMap((list) => Array.from(list));
  if (place.isCounted && !values.some(isObject)) return valuePartOf(values, MOST_NAMES);
  return partOf({ values, endings: [] }, place);
}

/** A board is a list of cells, a list of rows, or either written as text. */
function boardOf({ values, endings }: Samples, place: Place): BoardPart | undefined {
  const rowsOf = (value: unknown) => (typeof value === 'string' ? value : itemsOf(value));
  const boards = values.map(rowsOf);
  const rows = boards[0]?.length ?? 0;
  if (place.isCounted || rows < 3 || boards.some((board) => board?.length !== rows)) return undefined;
  const first = boards[0]?.[0];
  const isNested = isObject(first) || (typeof first === 'string' && first.length >= 3 && /^(.)\1+$/.test(first));
  const columns = isNested
    ? longestOf(boards.flatMap((board) => Array.from(board ?? [], (row) => rowsOf(row) ?? [])))
    : 0;
  const cells = rows * (isNested ? columns : 1);
  if (cells < BOARD.leastCells || cells > BOARD.mostCells) return undefined;

  const cellsOf = (board: unknown) => Array.from({ length: cells }, (_, cell) => cellAt(board, cell, columns));
  const counts = new Map<unknown, number>();
  for (const value of values) {
    for (const mark of cellsOf(value)) counts.set(mark, (counts.get(mark) ?? 0) + 1);
    if (counts.size > BOARD.mostMarks + 1) return undefined;
  }
  const opening = cellsOf(values[0]);
  const share = (mark: unknown) => opening.filter((cell) => cell === mark).length;
  const [, ...marks] = [...counts.keys()].sort((a, b) => share(b) - share(a));
  if (marks.length === 0 || !marks.every(isName)) return undefined;
  const codesOf = (board: unknown) => cellsOf(board).map((mark) => marks.indexOf(mark as Name));
  const isUsed = opening.map(() => false);
  for (const board of [...values, ...endings.map(([, after]) => after)]) {
    for (const [cell, code] of codesOf(board).entries()) isUsed[cell] ||= code >= 0;
  }
  const used = [...isUsed.keys()].filter((cell) => isUsed[cell]);
  const lines = findLines(
    endings.map(([before, after]) => [codesOf(before), codesOf(after)]),
    isUsed,
  );
  return {
    kind: 'board',
    columns,
    cells: used,
    marks,
    lines: lines.map((line) => line.map((cell) => used.indexOf(cell))),
  };
}

export function cellAt(board: unknown, cell: number, columns: number): unknown {
  const rows = board as ArrayLike<ArrayLike<unknown> | undefined> | undefined;
  return (columns === 0 ? rows?.[cell] : rows?.[Math.floor(cell / columns)]?.[cell % columns]) ?? null;
}

function longestOf(lists: ArrayLike<unknown>[]): number {
  return lists.reduce((most, { length }) => Math.max(most, length), 0);
}

function isSameList(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isName(value: unknown): value is Name {
  return value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}
