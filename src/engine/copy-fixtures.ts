import type { AnyRules } from './game.ts';

export function isReference(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

const byRules = new WeakMap<object, Fixtures>();
const NO_RULES = {};

/** Looking for additions to `tables` must stay cheap, so only this many objects, of at most this size, are watched. */
const WATCHED = { objects: 2000, entries: 10_000 };

/** The objects that play never changes, so that a copy points at the very same ones. */
export class Fixtures {
  private readonly ofRules = new Set<object>();
  private readonly frozen = new WeakSet<object>();
  /** The parts of `tables` that may be caches, the outermost first, each with its size when it was last read. */
  private readonly watched = new Map<object, number>();
  /** Objects of states that were not in `tables` when first met. */
  private readonly ofStates = new WeakSet<object>();

  static of(rules: AnyRules | undefined): Fixtures {
    const fixtures = byRules.get(rules ?? NO_RULES) ?? new Fixtures(rules);
    byRules.set(rules ?? NO_RULES, fixtures);
    return fixtures;
  }

  private constructor(rules: AnyRules | undefined) {
    this.add(isReference(rules?.params) ? [rules.params] : [], false);
    this.add([rules?.tables].filter(isReference), true);
  }

  has(item: object): boolean {
    return this.tester()(item);
  }

  /** A test for the objects of one state. At the first that is new, it looks for what play has cached in `tables`. */
  tester(): (item: object) => boolean {
    let isCurrent = false;
    return (item) => {
      if (this.ofRules.has(item) || (Object.isFrozen(item) && this.isFrozenThroughout(item))) return true;
      if (this.watched.size === 0 || this.ofStates.has(item)) return false;
      if (!isCurrent) this.readCaches();
      isCurrent = true;
      if (this.ofRules.has(item)) return true;
      this.ofStates.add(item);
      return false;
    };
  }

  private readCaches(): void {
    for (const [cache, before] of this.watched) {
      const size = sizeOf(cache);
      if (size === before) continue;
      if (size > WATCHED.entries) this.watched.delete(cache);
      else this.watched.set(cache, size);
      this.add(partsOf(cache), true);
    }
  }

  private add(roots: readonly object[], mayGrow: boolean): void {
    const { ofRules, watched } = this;
    const added = new Set(roots.filter((root) => !ofRules.has(root)));
    for (const item of added) {
      ofRules.add(item);
      for (const part of partsOf(item)) if (!ofRules.has(part)) added.add(part);
      if (mayGrow && watched.size < WATCHED.objects && canGrow(item)) watched.set(item, sizeOf(item));
    }
  }

  private isFrozenThroughout(root: object): boolean {
    if (this.frozen.has(root)) return true;
    const reached = new Set([root]);
    for (const item of reached) {
      if (typeof item === 'function' || this.ofRules.has(item)) continue;
      // Freezing a Map or a Set leaves its contents free to change.
      if (!Object.isFrozen(item) || item instanceof Map || item instanceof Set) return false;
      for (const part of partsOf(item)) reached.add(part);
    }
    this.frozen.add(root);
    return true;
  }
}

function partsOf(item: object): object[] {
  if (ArrayBuffer.isView(item)) return [];
  if (Array.isArray(item)) return item.filter(isReference);
  if (item instanceof Map || item instanceof Set) return [...item.keys(), ...item.values()].filter(isReference);
  // Descriptors, so that a getter that builds a table on demand is left alone.
  return Object.values(Object.getOwnPropertyDescriptors(item))
    .map(({ value }) => value)
    .filter(isReference);
}

function canGrow(item: object): boolean {
  if (item instanceof Map || item instanceof Set) return item.size <= WATCHED.entries;
  if (Object.isFrozen(item) || ArrayBuffer.isView(item) || typeof item === 'function') return false;
  if (!Array.isArray(item)) return Object.values(Object.getOwnPropertyDescriptors(item)).every(({ get }) => !get);
  return item.length <= WATCHED.entries && typeof item[0] !== 'number';
}

const isFilled = (value: unknown) => value !== undefined && value !== null;

function sizeOf(item: object): number {
  if (item instanceof Map || item instanceof Set) return item.size;
  let size = 0;
  if (Array.isArray(item)) for (let i = 0; i < item.length; i++) size += Number(isFilled(item[i]));
  // Several times quicker than Object.values, which makes a list.
  else for (const key in item) size += Number(isFilled((item as Record<string, unknown>)[key]));
  return size;
}
