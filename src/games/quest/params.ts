import { bool, choice, force, int, number, type Values } from '../../engine/index.ts';
import { DUNGEON_CARDS } from './dungeon.ts';
import { enemies, events, objectives, warriors } from './models.ts';

const copies = (value: number, doc: string) => int(value, { min: 0, max: 20, origin: 'invented', doc });

export const params = {
  warriors,
  enemies,
  events,
  objectives,
  party: force('warriors', ['sergeant', 'gunner', 'scout', 'medic'], {
    min: 1,
    max: 8,
    origin: 'invented',
    doc: 'The warriors in seat order, the leader first',
  }),

  placement: choice(['far', 'adjacent'], {
    origin: 'published',
    doc: 'Enemies appear as far from the party as they can, or as near to their targets',
  }),
  rotate: bool(true, { origin: 'published', doc: 'Players take turns to place a group; otherwise the leader does' }),
  gloom: int(1, { min: 0, max: 12, origin: 'published', doc: 'Sections across which anyone can see' }),
  order: choice(['shortest', 'longest'], { origin: 'interpreted', doc: 'Whose reach is placed first in a group' }),
  share: choice(['board', 'group'], {
    origin: 'interpreted',
    doc: 'One-on-One counts every enemy on the board, or only the new group',
  }),
  meleeFrom: choice(['target', 'nearest'], {
    origin: 'interpreted',
    doc: 'The warrior from whom an enemy with no gun measures its move when placed',
  }),
  slack: int(0, {
    min: 0,
    max: 12,
    origin: 'interpreted',
    doc: 'Squares by which a placer may fall short of the best',
  }),
  roomOnly: bool(false, { origin: 'interpreted', doc: "A room's enemies must be placed inside it" }),
  surprise: bool(false, { origin: 'interpreted', doc: 'Enemies also act as soon as they are placed' }),
  shootersClose: bool(false, { origin: 'interpreted', doc: 'An enemy fires once, then closes for melee' }),

  eventOn: int(1, { min: 0, max: 6, origin: 'sourced', doc: 'Highest D6 that brings an unexpected event' }),
  deathblow: choice(['unwounded', 'any', 'off'], {
    origin: 'invented',
    doc: 'Which enemies, when killed in melee, give a free blow',
  }),
  enemyScale: number(1, {
    min: 0,
    max: 5,
    origin: 'invented',
    doc: 'Multiplies every count of enemies; a fraction is the chance of one more',
  }),
  medkits: int(2, { min: 0, max: 50, origin: 'invented', doc: "The party's medkits at the start" }),
  loot: number(0.25, { min: 0, max: 1, origin: 'invented', doc: 'Chance of a medkit when the last enemy dies' }),
  cards: {
    trap: copies(2, 'Event cards that cost a random warrior a D6 of wounds'),
    cache: copies(2, 'Event cards that give a medkit'),
    salvage: copies(2, 'Event cards that give each warrior D6 × 10 gold'),
    quiet: copies(1, 'Event cards that do nothing'),
  },
  rooms: int(6, { min: 0, max: 50, origin: 'invented', doc: 'Room cards from which the dungeon is dealt' }),
  corridors: int(11, { min: 0, max: 50, origin: 'invented', doc: 'Corridor cards from which the dungeon is dealt' }),
  maxTurns: int(200, { min: 1, max: 1000, origin: 'invented', doc: 'Turns before the party is lost in the dungeon' }),
};

export type Params = Values<typeof params>;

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
