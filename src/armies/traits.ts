// What may make an army worth more or less than the sum of its parts.

import type { Army } from './catalogue.ts';

/**
 * `first`: it holds the item at all. `copies`: its pairs of copies of the item. `together`: how often it holds both the
 * item and the other. `on`: how often the item, an upgrade, is on the other, a unit.
 */
const KINDS = ['count', 'first', 'copies', 'together', 'on'] as const;
type Kind = (typeof KINDS)[number];

export interface Trait {
  kind: Kind;
  item: number;
  other: number;
}

/** More than any catalogue has. */
const ITEMS = 2 ** 14;

export const traitId = (kind: Kind, item: number, other = 0) => (other * ITEMS + item) * 8 + KINDS.indexOf(kind);

export function traitOf(id: number): Trait {
  return { kind: KINDS[id % 8], item: Math.floor(id / 8) % ITEMS, other: Math.floor(id / 8 / ITEMS) };
}

/** By id, those that are not 0. */
export function traitsOf(army: Army): Map<number, number> {
  const traits = new Map<number, number>();
  const counts = new Map<number, number>();
  const units: number[] = [];
  for (const entry of army) {
    const [unit] = entry;
    if (!counts.has(unit)) units.push(unit);
    for (const item of entry) {
      counts.set(item, (counts.get(item) ?? 0) + 1);
      if (item === unit) continue;
      const id = traitId('on', item, unit);
      traits.set(id, (traits.get(id) ?? 0) + 1);
    }
  }
  for (const [item, count] of counts) {
    traits.set(traitId('count', item), count).set(traitId('first', item), 1);
    if (count > 1) traits.set(traitId('copies', item), (count * (count - 1)) / 2);
  }
  for (const unit of units) {
    for (const other of units) {
      if (unit >= other) continue;
      traits.set(traitId('together', unit, other), Math.min(counts.get(unit) ?? 0, counts.get(other) ?? 0));
    }
  }
  return traits;
}

export interface Differences {
  ids: number[];
  amounts: number[];
}

const differences = new WeakMap<readonly Army[], Differences>();

/** The first army's traits, less the second's if there is one. */
export function traitDifferences(armies: readonly Army[]): Differences {
  const known = differences.get(armies);
  if (known !== undefined) return known;
  const traits = traitsOf(armies[0]);
  for (const [id, amount] of traitsOf(armies[1] ?? [])) traits.set(id, (traits.get(id) ?? 0) - amount);
  const ids = [...traits.keys()].filter((id) => traits.get(id) !== 0);
  const found = { ids, amounts: ids.map((id) => traits.get(id) as number) };
  differences.set(armies, found);
  return found;
}
