import { inspect } from 'node:util';

/** What one object held. */
interface Contents {
  /** Left out for a list. */
  keys?: string[];
  values: ArrayLike<unknown>;
}

export interface Difference {
  /** Such as `.units[2].health`. */
  path: string;
  was: string;
  is: string;
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const show = (value: unknown) => inspect(value, { depth: 0, maxArrayLength: 8, breakLength: Infinity });

function contentsOf(item: object): Contents {
  if (Array.isArray(item)) return { values: item.slice() };
  if (item instanceof Map || item instanceof Set) return { values: [...item] };
  if (ArrayBuffer.isView(item) && !(item instanceof DataView)) return { values: Uint8Array.prototype.slice.call(item) };
  return { keys: Object.keys(item), values: Object.values(item) };
}

/** A value as it was. It owes nothing to the ways of copying a state, since they are among the things checked. */
export class Snapshot {
  private readonly root: unknown;
  private readonly contents = new Map<object, Contents>();
  private readonly isExempt: (item: object) => boolean;

  /** What `isExempt` is never looked into, so long as it stays the same object. */
  constructor(root: unknown, isExempt: (item: object) => boolean = () => false) {
    this.root = root;
    this.isExempt = isExempt;
    const reached = new Set(isObject(root) ? [root] : []);
    for (const item of reached) {
      const contents = contentsOf(item);
      this.contents.set(item, contents);
      if (ArrayBuffer.isView(item)) continue;
      for (const value of contents.values as unknown[]) if (isObject(value) && !isExempt(value)) reached.add(value);
    }
  }

  /** How many objects it holds. */
  get size(): number {
    return this.contents.size;
  }

  /** The nearest place to the root where `value` differs. What `isIgnored`, then or now, may differ freely. */
  differenceFrom(value: unknown, isIgnored: (item: object) => boolean = () => false): Difference | undefined {
    const pairs: Pair[] = [{ was: this.root, is: value, key: '' }];
    const met = new Map<object, Set<object>>();
    for (const pair of pairs) {
      const { was, is } = pair;
      if (!isObject(was) || !isObject(is)) {
        if (isSame(was, is)) continue;
        return { path: pathTo(pair), was: show(was), is: show(is) };
      }
      if ((was === is && this.isExempt(was)) || isIgnored(was) || isIgnored(is) || met.get(was)?.has(is)) continue;
      met.set(was, (met.get(was) ?? new Set<object>()).add(is));
      addParts(pairs, pair, this.contents.get(was) ?? contentsOf(was), contentsOf(is));
    }
    return undefined;
  }
}

interface Pair {
  was: unknown;
  is: unknown;
  key: string | number;
  owner?: Pair;
}

/** Functions cannot be compared, and NaN is the same as itself. */
function isSame(was: unknown, is: unknown): boolean {
  return was === is || Object.is(was, is) || (typeof was === 'function' && typeof is === 'function');
}

function addParts(pairs: Pair[], owner: Pair, before: Contents, after: Contents): void {
  const add = (key: string | number, was: unknown, is: unknown) => {
    if (isObject(was) || !isSame(was, is)) pairs.push({ was, is, key, owner });
  };
  const { keys, values } = before;
  if (keys === undefined) {
    add('length', values.length, after.values.length);
    for (let index = 0; index < values.length; index++) add(index, values[index], after.values[index]);
    return;
  }
  const fields = owner.is as Record<string, unknown>;
  for (let slot = 0; slot < keys.length; slot++) add(keys[slot], values[slot], fields[keys[slot]]);
  after.keys?.forEach((key, slot) => {
    if (key !== keys[slot] && !keys.includes(key)) add(key, undefined, fields[key]);
  });
}

function pathTo(last: Pair): string {
  let path = '';
  for (let pair = last; pair.owner !== undefined; pair = pair.owner) {
    path = (typeof pair.key === 'number' ? `[${pair.key}]` : `.${pair.key}`) + path;
  }
  return path;
}
