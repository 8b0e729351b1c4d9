import { int, table } from '../../engine/index.ts';

const stat = (value: number, min: number, max: number, doc: string) => int(value, { min, max, doc });

const profile = {
  move: stat(4, 1, 12, 'Steps in a turn'),
  ws: stat(3, 1, 10, 'Weapon skill, for hitting and being hit in melee'),
  bs: stat(4, 0, 6, 'Lowest D6 with which a shot hits; 0 only with no gun'),
  s: stat(3, 0, 10, 'Strength, added to the damage of a blow'),
  t: stat(3, 0, 10, 'Toughness, taken off all damage'),
  armour: stat(0, 0, 10, 'Also taken off all damage'),
  attacks: stat(1, 1, 6, 'Blows in a turn'),
  range: stat(0, 0, 48, 'Longest shot, in steps; 0 means no gun'),
  gun: stat(0, 0, 10, 'Strength of a shot'),
};

export const warriors = table(
  {
    ...profile,
    wounds: stat(10, 0, 100, 'Starting wounds, before a D6 is added'),
    escape: stat(4, 1, 7, 'Lowest D6 that frees him when pinned; 7 never does'),
    shots: stat(1, 1, 6, 'Shots in a turn'),
    heal: stat(0, 0, 6, 'D3s of wounds that he can restore in place of attacking'),
  },
  {
    sergeant: { move: 4, ws: 4, bs: 4, s: 4, t: 4, armour: 1, wounds: 9, attacks: 2, escape: 5, range: 6, gun: 4 },
    gunner: { move: 4, ws: 3, bs: 4, s: 3, t: 4, armour: 1, wounds: 8, escape: 6, range: 12, gun: 4, shots: 2 },
    scout: { move: 5, ws: 4, bs: 3, s: 3, t: 3, armour: 1, wounds: 7, escape: 2, range: 12, gun: 5 },
    medic: { move: 4, ws: 3, bs: 4, s: 3, t: 3, armour: 1, wounds: 7, escape: 4, range: 8, gun: 3, heal: 1 },
  },
  { origin: 'invented', doc: 'The warriors that a party can hold' },
);

export const enemies = table(
  {
    ...profile,
    wounds: stat(3, 1, 100, 'Wounds'),
    dice: stat(1, 1, 6, 'D6s of damage in a blow or a shot'),
    gold: stat(0, 0, 10_000, 'What its killer scores'),
  },
  {
    gretchin: { move: 4, ws: 2, bs: 5, s: 2, t: 3, wounds: 2, range: 6, gun: 1, gold: 20 },
    guardsman: { move: 4, ws: 3, bs: 4, s: 3, t: 3, armour: 1, wounds: 3, range: 12, gun: 5, gold: 55 },
    poxwalker: { move: 3, ws: 3, bs: 0, s: 5, t: 3, wounds: 6, gold: 40 },
    genestealer: { move: 6, ws: 5, bs: 0, s: 6, t: 4, wounds: 9, attacks: 3, gold: 200 },
    cultist: { move: 4, ws: 2, bs: 4, s: 3, t: 3, wounds: 3, range: 4, gun: 5, gold: 25 },
    brute: { move: 5, ws: 4, bs: 0, s: 4, t: 4, wounds: 15, attacks: 2, dice: 2, gold: 440 },
  },
  { origin: 'invented', doc: 'The enemies. Only the ranges of gretchin and guardsman are published' },
);
