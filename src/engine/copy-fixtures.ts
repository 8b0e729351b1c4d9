import type { AnyRules } from './game.ts';

export function isReference(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

const byRules = new WeakMap<object, Fixtures>();
const NO_RULES = {};

/** The objects that play never changes, so that a copy points at the very same ones. */
export class Fixtures {
  private readonly ofRules: Set<object>;
  private readonly frozen = new WeakSet<object>();

  static of(rules: AnyRules | undefined): Fixtures {
    const fixtures = byRules.get(rules ?? NO_RULES) ?? new Fixtures(rules);
    byRules.set(rules ?? NO_RULES, fixtures);
    return fixtures;
  }

  private constructor(rules: AnyRules | undefined) {
    this.ofRules = new Set([rules?.params, rules?.tables].filter(isReference));
    for (const item of this.ofRules) for (const part of partsOf(item)) this.ofRules.add(part);
  }

  has(item: object): boolean {
    return this.ofRules.has(item) || (Object.isFrozen(item) && this.isFrozenThroughout(item));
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
