import { int, rowOf, table } from '../../engine/index.ts';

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
