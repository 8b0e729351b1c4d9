import { int, rowOf, table } from '../../engine/index.ts';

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

const count = (value: number, doc: string) => int(value, { min: 0, max: 20, doc });
const a = rowOf('enemies', { doc: 'An enemy' });
const b = rowOf('enemies', { doc: 'A second enemy, or empty' });

export const events = table(
  {
    copies: count(1, 'Cards in the event deck'),
    a,
    aMin: count(0, 'Fewest of a'),
    aMax: count(0, 'Most of a'),
    b,
    bMin: count(0, 'Fewest of b'),
    bMax: count(0, 'Most of b'),
  },
  {
    mob: { copies: 2, a: 'gretchin', aMin: 5, aMax: 10 },
    squad: { copies: 2, a: 'guardsman', aMin: 3, aMax: 6 },
    horde: { copies: 2, a: 'poxwalker', aMin: 3, aMax: 6 },
    cult: { copies: 2, a: 'cultist', aMin: 4, aMax: 7 },
    patrol: { copies: 2, a: 'guardsman', aMin: 2, aMax: 3, b: 'gretchin', bMin: 2, bMax: 4 },
    brood: { copies: 1, a: 'genestealer', aMin: 1, aMax: 1, b: 'poxwalker', bMin: 1, bMax: 3 },
    hulk: { copies: 1, a: 'brute', aMin: 1, aMax: 1 },
  },
  { origin: 'invented', doc: 'The event cards that bring enemies' },
);

export const objectives = table(
  { a, aCount: count(0, 'Number of a'), b, bCount: count(0, 'Number of b') },
  {
    throne: { a: 'brute', aCount: 2, b: 'guardsman', bCount: 4 },
    nest: { a: 'genestealer', aCount: 3, b: 'poxwalker', bCount: 4 },
    shrine: { a: 'genestealer', aCount: 2, b: 'cultist', bCount: 6 },
    pit: { a: 'brute', aCount: 2, b: 'poxwalker', bCount: 4 },
    armoury: { a: 'guardsman', aCount: 8, b: 'cultist', bCount: 6 },
    warren: { a: 'gretchin', aCount: 8, b: 'poxwalker', bCount: 8 },
  },
  { origin: 'invented', doc: 'Who guards the objective room; every row is as likely' },
);
