import { isReference } from './copy-fixtures.ts';
import { KeyedDice } from './dice.ts';

/** How to copy one kind of container, one level deep. Its contents are numbered from 0, as slots. */
export interface Shape<Item extends object = object> {
  contents(item: Item): readonly unknown[];
  /** Such as `.health` or `[2]`. */
  label(item: Item, slot: number): string;
  /** `spare` is an earlier copy of this same item that is no longer needed. */
  copy(item: Item, spare: Item | undefined): Item;
  /** Copies `items[start]` up to `items[end]`, all of this shape, in one call: quicker than `copy` on each. */
  copyRun?(items: readonly object[], copies: object[], start: number, end: number): void;
  /** Points the copy's slots at other copies. `links` holds pairs: a slot, then an index into `copies`. */
  link(copy: Item, links: readonly number[], copies: readonly object[]): void;
  /** Whether the item still has this shape and the same references in the same slots as its contents had `before`. */
  fits(item: Item, before: readonly unknown[], references: number): boolean;
}

type Fields = Record<string, unknown>;
type Numbers = Uint8Array;

/** Objects used as dictionaries take endless shapes, which are not worth compiling. */
const MAX_COMPILED = 1000;
const MAX_COMPILED_KEYS = 100;

function holdsSame(now: readonly unknown[], before: readonly unknown[], references: number): boolean {
  let found = 0;
  for (let slot = 0; slot < now.length; slot++) {
    const value = now[slot];
    if (typeof value === 'number' || !isReference(value)) continue;
    if (value !== before[slot]) return false;
    found++;
  }
  return found === references;
}

const list: Shape<unknown[]> = {
  contents: (item) => item.slice(),
  label: (_, slot) => `[${slot}]`,
  copy: (item) => item.slice(),
  link(copy, links, copies) {
    for (let i = 0; i < links.length; i += 2) copy[links[i]] = copies[links[i + 1]];
  },
  fits: holdsSame,
};

export const numbers: Shape<Numbers> = {
  contents: () => [],
  label: () => '',
  copy(item, spare) {
    // Not `item.slice()`, which gives a mere view of a Buffer.
    if (spare?.length !== item.length) return Uint8Array.prototype.slice.call(item);
    spare.set(item);
    return spare;
  },
  link() {},
  fits: () => true,
};

/** A Map or a Set is refilled whole, to keep its order. */
function collection<Item extends (Map<unknown, unknown> | Set<unknown>) & object>(
  copy: (item: Item) => Item,
  contents: (item: Item) => unknown[],
  fill: (item: Item, contents: unknown[]) => void,
): Shape<Item> {
  return {
    contents,
    copy,
    label: () => '.<entry>',
    link(item, links, copies) {
      const linked = contents(item);
      list.link(linked, links, copies);
      item.clear();
      fill(item, linked);
    },
    fits: (item, before, references) => holdsSame(contents(item), before, references),
  };
}

const map = collection<Map<unknown, unknown>>(
  (item) => new Map(item),
  (item) => [...item].flat(),
  (item, contents) => {
    for (let i = 0; i < contents.length; i += 2) item.set(contents[i], contents[i + 1]);
  },
);

const set = collection<Set<unknown>>(
  (item) => new Set(item),
  (item) => [...item],
  (item, contents) => {
    for (const member of contents) item.add(member);
  },
);

function sameKeys(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function record(prototype: object | null, keys: readonly string[]): Shape<Fields> {
  return {
    contents: Object.values,
    label: (_, slot) => `.${keys[slot]}`,
    copy: (item) => Object.setPrototypeOf({ ...item }, prototype),
    link(copy, links, copies) {
      for (let i = 0; i < links.length; i += 2) copy[keys[links[i]]] = copies[links[i + 1]];
    },
    fits: (item, before, references) =>
      sameKeys(Object.keys(item), keys) && holdsSame(Object.values(item), before, references),
  };
}

/** The same as `record`, as code that names each field, which runs many times faster. */
function compiledRecord(prototype: object | null, keys: readonly string[]): Shape<Fields> {
  // Keys enter the code only as JSON strings. In a literal, a bare "__proto__" would set the prototype.
  const names = keys.map((key) => JSON.stringify(key));
  const each = (line: (name: string, slot: number) => string) => names.map(line).join('\n');
  const literal = `{ ${each((name) => `${name === '"__proto__"' ? `[${name}]` : name}: item[${name}],`)} }`;
  const copy = prototype === Object.prototype ? literal : `Object.setPrototypeOf(${literal}, prototype)`;
  const source = `return {
    contents: (item) => [${each((name) => `item[${name}],`)}],
    copyRun(items, copies, start, end) {
      for (let i = start; i < end; i++) {
        const item = items[i];
        copies[i] = ${copy};
      }
    },
    link(copy, links, copies) {
      for (let i = 0; i < links.length; i += 2) switch (links[i]) {
        ${each((name, slot) => `case ${slot}: copy[${name}] = copies[links[i + 1]]; break;`)}
      }
    },
    fits(item, before, references) {
      let count = 0, value;
      for (const key in item) if (key !== keys[count++]) return false;
      if (count !== ${keys.length}) return false;
      ${each(
        (name, slot) => `value = item[${name}];
      if (typeof value === 'object' ? value !== null : typeof value === 'function') {
        if (value !== before[${slot}]) return false;
        references--;
      }`,
      )}
      return references === 0;
    },
  }`;
  return { ...record(prototype, keys), ...new Function('prototype', 'keys', source)(prototype, keys) };
}

const compiled = new Map<string | undefined, { prototype: object | null; keys: string[]; shape: Shape }[]>();
let compiledCount = 0;

/** The item's shape; or else, as text, what it is that cannot be copied. */
export function shapeOf(item: object): Shape | string {
  if (typeof item === 'function') return 'a function';
  const prototype = Object.getPrototypeOf(item);
  if (prototype === Array.prototype) return list;
  if (prototype === Map.prototype) return map;
  if (prototype === Set.prototype) return set;
  if (ArrayBuffer.isView(item) && !(item instanceof DataView)) return numbers;

  const keys = Object.keys(item);
  if (Object.getOwnPropertySymbols(item).length > 0) return obstacleIn(item, prototype) as string;
  const alike = compiled.get(keys[0]) ?? [];
  for (const known of alike) if (known.prototype === prototype && sameKeys(known.keys, keys)) return known.shape;
  const obstacle = obstacleIn(item, prototype);
  if (obstacle !== undefined) return obstacle;
  if (compiledCount >= MAX_COMPILED || keys.length > MAX_COMPILED_KEYS) return record(prototype, keys);
  const shape = compiledRecord(prototype, keys);
  compiled.set(keys[0], [...alike, { prototype, keys, shape }]);
  compiledCount++;
  return shape;
}

function obstacleIn(item: object, prototype: object | null): string | undefined {
  // A copy of the game's dice would foretell its rolls.
  if (item instanceof KeyedDice) return 'the dice';
  if (Object.prototype.toString.call(item) !== '[object Object]') return `of the class ${item.constructor?.name}`;
  for (let level = prototype; level !== null && level !== Object.prototype; level = Object.getPrototypeOf(level)) {
    if (/\bthis\.#/.test(String(level.constructor))) return 'an object with #private fields';
  }
  for (const key of Reflect.ownKeys(item)) {
    const field = Object.getOwnPropertyDescriptor(item, key);
    if (typeof key === 'symbol' || !field?.enumerable) return `an object with the hidden field ${String(key)}`;
    if (!('value' in field)) return `an object with the getter or setter "${key}"`;
  }
  return undefined;
}
