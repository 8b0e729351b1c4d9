// Over many seeds, the studies that choose lists must be right as often as they claim. SEEDS=5 plays five times as many.

import { expect, test } from 'vitest';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { AUCTION, MUSTER, priceAuction, priceMuster, total } from '../support/lists.ts';

const TIMEOUT = 900_000;
const seeds = (count) => [...Array(count * Number(process.env.SEEDS ?? 1)).keys()];

/** Most intervals must be given. Those of one run share their anchor and so miss together: a few runs are not enough. */
function expectCoverage(name, rows) {
  const given = rows.filter(({ ci_low }) => ci_low !== null);
  const hits = given.filter(({ ci_low, ci_high, truth }) => ci_low <= truth && truth <= ci_high).length;
  console.info(`${name}: ${hits} of ${given.length}, and ${rows.length - given.length} withheld`);
  expect(given.length).toBeGreaterThan(0.8 * rows.length);
  expect(hits / given.length).toBeGreaterThan(0.95 - 3.5 * Math.sqrt((0.95 * 0.05) / given.length));
}

test.each([
  ['factions', { edge: 25 }, {}],
  ['a party', { foe: 420 }, { forces: ['red'], factions: [] }],
])(
  'the intervals of units and upgrades hold their worth, with %s',
  async (name, params, price) => {
    const rows = [];
    for (const seed of seeds(20)) {
      const { prices } = await priceMuster(params, { games: 800, seed }, price);
      rows.push(...prices.slice(1).map((row) => ({ ...row, truth: MUSTER[row.unit] })));
    }
    for (const kind of ['unit', 'upgrade'])
      expectCoverage(
        `${name}, ${kind}s`,
        rows.filter((row) => row.kind === kind),
      );
  },
  TIMEOUT,
);

test.each([
  ['odds by the square of worth, which the fit does not assume', { law: 'square' }, ['bow', 'horse', 'giant']],
  ['another unit that gains in numbers', { 'units.bow.pack': 8 }, ['horse', 'giant']],
])(
  'they hold with %s',
  async (name, params, units) => {
    const rows = [];
    for (const seed of seeds(8)) {
      const { prices } = await priceAuction(params, { games: 1500, seed });
      rows.push(
        ...prices.filter(({ unit }) => units.includes(unit)).map((row) => ({ ...row, truth: AUCTION[row.unit] })),
      );
    }
    expectCoverage(name, rows);
  },
  TIMEOUT,
);

test(
  'the interval of tuned points holds the even amount, though the lists differ far more than the dice',
  async () => {
    // Both sides draw from the same units, so by symmetry equal points are even.
    const params = { red: { random: { points: 300 } }, blue: { random: { points: 400 } }, 'units.bow.worth': -20 };
    const tune = { param: 'red.random.points', from: 250, to: 650, measure: { score: 'red' }, target: 0.5 };
    const rows = [];
    for (const seed of seeds(12)) {
      const { tuning } = await runHere({ game: fixture('muster'), games: 600, seed, params, tune });
      rows.push({ ...tuning[0], truth: 400 });
    }
    expectCoverage('tuned points', rows);
  },
  TIMEOUT,
);

/** The most that any legal army of the north can be worth. A shield is for a spear, and a banner for anyone. */
function bruteForce(points, worthOf) {
  let best = 0;
  const upTo = (most) => [...Array(Math.floor(most) + 1).keys()];
  for (const spear of upTo(points / 50))
    for (const bow of upTo(points / 40))
      for (const giant of upTo(2))
        for (const shield of upTo(spear))
          for (const banner of upTo(Math.min(2, spear + bow + giant)))
            if (50 * spear + 40 * bow + 90 * giant + 10 * shield + 25 * banner <= points)
              best = Math.max(best, worthOf({ spear, bow, giant, shield, banner }));
  return best;
}

const sumOf = (counts) => total(Object.entries(counts), ([name, count]) => count * MUSTER[name]);

test.each([
  ['none', sumOf],
  ['first bow', (counts) => sumOf(counts) + (counts.bow > 0 ? 100 : 0)],
  ['bow and spear', (counts) => sumOf(counts) + 60 * Math.min(counts.bow ?? 0, counts.spear ?? 0)],
])(
  'armies finds the list that brute force finds, with the twist "%s"',
  async (twist, worthOf) => {
    const shortfalls = [];
    for (const seed of seeds(1)) {
      const armies = { points: 400, faction: 'north' };
      const [{ army }] = (await runHere({ game: fixture('muster'), games: 6000, seed, params: { twist }, armies }))
        .armies;
      const counts = {};
      for (const [, count, entry] of army.matchAll(/(\d+) x ([^,]+)/g)) {
        for (const name of entry.split(' + ')) counts[name] = (counts[name] ?? 0) + Number(count);
      }
      shortfalls.push(bruteForce(400, worthOf) - worthOf(counts));
    }
    console.info(`armies, ${twist}: short by ${shortfalls.join(', ')}`);
    expect(shortfalls.filter(Boolean)).toEqual([]);
  },
  TIMEOUT,
);
