// What a force may buy, and armies as plain numbers.

import type { AnyGame, AnyValues } from '../engine/game.ts';
import { MAX_FORCE_SIZE, mostCopies } from '../engine/param-forces.ts';
import { valueAt } from '../engine/param-paths.ts';
import {
  cellOf,
  deriveRow,
  factionsOf,
  type GameRows,
  type GameTable,
  nameOfParts,
  ownRows,
} from '../engine/param-upgrades.ts';
import type { ForceParam, TableParam } from '../engine/params.ts';

/** A unit or an upgrade. */
export interface Item {
  name: string;
  kind: 'unit' | 'upgrade';
  /** Empty if any faction may take it. */
  factions: string[];
  /** In one army. */
  most: number;
}

/** Indices into a catalogue's items: a unit, and then its upgrades in rising order. */
export type Entry = readonly number[];
export type Army = readonly Entry[];

export interface Catalogue {
  /** The units, and then the upgrades. */
  items: readonly Item[];
  /** By item. */
  costs: readonly number[];
  /** By item: the upgrades that a unit may take. */
  options: readonly (readonly number[])[];
  /** The number of units in an army. */
  size: { least: number; most: number };
  /** Upgrades that are each allowed may still take a stat out of its range together. */
  allows(entry: Entry): boolean;
}

export interface CatalogueOptions {
  /** The column that holds the costs. A row without one costs nothing. */
  column?: string;
  units?: readonly string[];
  upgrades?: readonly string[];
}

/** What suits all of these forces, which must draw on the same tables. */
export function catalogueOf(
  game: AnyGame,
  values: AnyValues,
  paths: readonly string[],
  only: CatalogueOptions = {},
): Catalogue {
  const forces = paths.map((path) => valueAt(game.params, path) as ForceParam);
  const tableAt = (path: string): GameTable => ({
    path,
    columns: (valueAt(game.params, path) as TableParam).columns,
    rows: valueAt(values, path) as GameRows,
  });
  const units = tableAt(forces[0].table);
  const upgradesPath = sharedUpgrades(forces);
  const upgrades = upgradesPath === undefined ? { ...units, rows: {} } : tableAt(upgradesPath);
  const rows = [
    ...(only.units ?? ownRows(units.rows)).map((name) => ({ name, kind: 'unit' as const, row: units.rows[name] })),
    ...(only.upgrades ?? ownRows(upgrades.rows)).map((name) => ({
      name,
      kind: 'upgrade' as const,
      row: (upgrades.rows as GameRows)[name],
    })),
  ];
  const items = rows.map(({ name, kind, row }) => ({ name, kind, factions: factionsOf(row), most: mostCopies(row) }));

  const known = new Map<string, boolean>();
  const allows = (entry: Entry) => {
    const key = String(entry);
    const isAllowed = known.get(key) ?? typeof deriveRow(partsOf(items, entry), units, upgrades) !== 'string';
    known.set(key, isAllowed);
    return isAllowed;
  };
  const added = [...items.keys()].filter((item) => items[item].kind === 'upgrade');
  return {
    items,
    costs: rows.map(({ row }) => Number(cellOf(row, only.column ?? 'cost')) || 0),
    options: items.map(({ kind }, unit) => (kind === 'unit' ? added.filter((upgrade) => allows([unit, upgrade])) : [])),
    size: {
      least: Math.max(1, ...forces.map(({ min = 0 }) => min)),
      most: Math.min(...forces.map(({ max = MAX_FORCE_SIZE }) => max)),
    },
    allows,
  };
}

/** The table of upgrades that all these forces take from, if there is one. */
export function sharedUpgrades(forces: readonly ForceParam[]): string | undefined {
  return forces.every(({ upgrades }) => upgrades === forces[0].upgrades) ? forces[0].upgrades : undefined;
}

function partsOf(items: readonly Item[], [unit, ...upgrades]: Entry) {
  return { unit: items[unit].name, upgrades: upgrades.map((upgrade) => items[upgrade].name) };
}

/** As a force holds them: `spear + shield`. */
export function namesOf({ items }: Catalogue, army: Army): string[] {
  return army.map((entry) => (entry.length === 1 ? items[entry[0]].name : nameOfParts(partsOf(items, entry))));
}

export function costOf(army: Army, costs: readonly number[]): number {
  let sum = 0;
  for (const entry of army) for (const item of entry) sum += costs[item];
  return sum;
}

export function countsOf({ items }: Catalogue, army: Army): number[] {
  const counts = items.map(() => 0);
  for (const entry of army) for (const item of entry) counts[item]++;
  return counts;
}

/** In the table's order. */
export function inOrder(army: Army): Army {
  return army.toSorted((a, b) => a[0] - b[0] || a.length - b.length || (String(a) < String(b) ? -1 : 1));
}

/** The same for two armies that differ only in order. */
export function keyOf(army: Army): string {
  return inOrder(army).join(' ');
}

/** Each name once, the most numerous first. */
export function tallyOf(names: readonly string[]): [name: string, count: number][] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** "6 x knight, 1 x archer" */
export function listText(counts: readonly (readonly [string, number])[]): string {
  return counts.map(([name, count]) => `${count} x ${name}`).join(', ');
}

export function factionsIn({ items }: Pick<Catalogue, 'items'>): string[] {
  return [...new Set(items.flatMap(({ kind, factions }) => (kind === 'unit' ? factions : [])))];
}
