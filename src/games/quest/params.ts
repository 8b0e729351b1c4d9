import { bool, choice, force, int, number, type Values } from '../../engine/index.ts';
import { DUNGEON_CARDS } from './dungeon.ts';
import { enemies, events, objectives, warriors } from './models.ts';

export const MOST_WARRIORS = 8;

const copies = (value: number, doc: string) => int(value, { min: 0, max: 20, origin: 'invented', doc });

export const params = {
  warriors,
  enemies,
  events,
  objectives,
  party: force('warriors', ['sergeant', 'gunner', 'scout', 'medic'], {
    min: 1,
    max: MOST_WARRIORS,
    origin: 'invented',
    doc: 'The party, with the leader first',
  }),

  placement: choice(['far', 'adjacent'], {
    origin: 'published',
    doc: 'Where enemies are placed',
  }),
  rotate: bool(true, { origin: 'published', doc: 'Taking turns to place the enemies' }),
  gloom: int(1, { min: 0, max: 12, origin: 'published', doc: 'The number of sections across which anyone can see' }),
  order: choice(['shortest', 'longest'], { origin: 'interpreted', doc: 'The reach that is placed first in a group' }),
  share: choice(['group', 'board'], {
    origin: 'published',
    doc: 'The enemies that One-on-One shares out',
  }),
  meleeFrom: choice(['nearest', 'target'], {
    origin: 'published',
    doc: 'The warrior from whom a gunless enemy is placed',
  }),
  slack: int(0, {
    min: 0,
    max: 12,
    origin: 'interpreted',
    doc: "The placer's leeway in squares",
  }),
  roomOnly: bool(true, { origin: 'interpreted', doc: "Keeping a room's guards inside it" }),
  surprise: bool(false, { origin: 'interpreted', doc: 'Letting enemies act as soon as they are placed' }),
  shootersClose: bool(false, { origin: 'interpreted', doc: 'Making enemies charge after one shot' }),

  eventOn: int(1, { min: 0, max: 6, origin: 'sourced', doc: 'The highest D6 that brings an unexpected event' }),
  deathblow: choice(['unwounded', 'any', 'off'], {
    origin: 'invented',
    doc: 'The kills that earn a free blow',
  }),
  enemyScale: number(1, {
    min: 0,
    max: 5,
    origin: 'invented',
    doc: 'The scale of the enemy groups',
  }),
  medkits: int(2, { min: 0, max: 50, origin: 'invented', doc: 'The number of medkits at the start' }),
  loot: number(0.25, { min: 0, max: 1, origin: 'invented', doc: 'The chance of a medkit after a fight' }),
  cards: {
    trap: copies(2, 'The number of trap cards'),
    cache: copies(2, 'The number of cards that give a medkit'),
    salvage: copies(2, 'The number of cards that give gold'),
    quiet: copies(1, 'The number of cards that do nothing'),
  },
  rooms: int(6, { min: 0, max: 50, origin: 'invented', doc: 'The number of room cards' }),
  corridors: int(11, { min: 0, max: 50, origin: 'invented', doc: 'The number of corridor cards' }),
  maxTurns: int(200, { min: 1, max: 1000, origin: 'invented', doc: 'The limit on turns' }),
};

export type Params = Values<typeof params>;

export type WarriorProfile = Params['warriors'][string] & { readonly name: string };
export type EnemyProfile = Params['enemies'][string] & { readonly name: string };

/** A side is named after its warrior's row. A second scout is `scout2`. */
export function sides({ party }: Params): string[] {
  const names: string[] = [];
  for (const row of party) {
    let name = row;
    for (let copy = 2; names.includes(name) || (name !== row && party.includes(name)); copy++) name = `${row}${copy}`;
    names.push(name);
  }
  return names;
}

export function validate(params: Params): string[] {
  return [...deckFaults(params), ...gunFaults(params), ...groupFaults(params)];
}

function deckFaults({ rooms, corridors }: Params): string[] {
  const needed = DUNGEON_CARDS - 1;
  if (rooms + corridors >= needed) return [];
  return [`rooms (${rooms}) and corridors (${corridors}) must come to at least ${needed}, to fill the dungeon deck.`];
}

function gunFaults(params: Params): string[] {
  return (['warriors', 'enemies'] as const).flatMap((table) =>
    Object.entries<{ range: number; bs: number }>(params[table])
      .filter(([, { range, bs }]) => range > 0 && bs === 0)
      .map(([name]) => `${table}.${name} has a gun, so its bs must be the lowest D6 that hits, from 1 to 6, not 0.`),
  );
}

function groupFaults({ events, objectives }: Params): string[] {
  const faults: string[] = [];
  const unnamed = (row: string, slot: string, column: string) =>
    `${row}.${slot} names no enemy, so ${column} must be 0. Name a row of enemies, or clear the count.`;
  for (const slot of ['a', 'b'] as const) {
    for (const [name, row] of Object.entries(events)) {
      const [min, max] = [row[`${slot}Min`], row[`${slot}Max`]];
      if (min > max) faults.push(`events.${name}.${slot}Min (${min}) must not be above ${slot}Max (${max}).`);
      else if (row[slot] === '' && max > 0) faults.push(unnamed(`events.${name}`, slot, `${slot}Max`));
    }
    for (const [name, row] of Object.entries(objectives)) {
      if (row[slot] === '' && row[`${slot}Count`] > 0) faults.push(unnamed(`objectives.${name}`, slot, `${slot}Count`));
    }
  }
  if (Object.keys(objectives).length === 0) faults.push('objectives needs at least one row.');
  return faults;
}
