// Prices against planted worth, in games that make it hard.

import { describe, expect, test } from 'vitest';
import { svgOf } from '../../src/report/charts/files.ts';
import auction from '../fixtures/auction.ts';
import muster from '../fixtures/muster.ts';
import { HOSTILE } from '../report/made-up-results.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import {
  AUCTION,
  listsIn,
  MUSTER,
  misses,
  priceAuction,
  priceMuster,
  textOf,
  total,
  unitOf,
} from '../support/lists.ts';
import { csvFiles, studyCharts, studyView } from '../support/studies.ts';

const without = (worths, ...names) =>
  Object.fromEntries(Object.entries(worths).filter(([name]) => !names.includes(name)));
const isNear = ({ value, low, high }, truth) => Math.abs(value - truth) < high - low && high - low < 40;
const FEW = { games: 1500 };

test.each([
  ['no luck at all', { law: 'certain' }],
  ['many draws', { draws: 0.5 }],
  ['a cost of 0 and one beyond the budget', { 'units.giant.cost': 0, 'units.bow.cost': 5000 }],
  ['a third side that the new prices put over the limit', { players: 3, limit: 400, third: { giant: 4 } }],
])('worth is found with %s', async (_, params) => expect(misses(await priceAuction(params, FEW), AUCTION)).toEqual([]));

test("armies keep to max and to the game's limit on points", async () => {
  const results = await priceAuction({ limit: 400, 'units.horse.max': 2 }, FEW);
  expect(misses(results, AUCTION)).toEqual([]);
  for (const { lists, values } of listsIn(results, auction)) {
    expect(total(lists[0], (name) => values.units[name].cost)).toBeLessThanOrEqual(400);
    expect(lists[0].filter((name) => name === 'horse').length).toBeLessThanOrEqual(2);
  }
});

test('factions that the game keeps in their own seats are priced there', async () => {
  const results = await priceMuster({ rule: 'own seats' }, FEW, { factions: ['north', 'south'] });
  expect(misses(results, MUSTER)).toEqual([]);
  expect(
    listsIn(results, muster)
      .flatMap(({ lists }) => lists[0])
      .filter((name) => /axe|horse|sling/.test(name)),
  ).toEqual([]);
});

test('a party is priced against the game as it stands', async () => {
  expect(misses(await priceMuster({ foe: 420 }, { games: 5000 }, { forces: ['red'], factions: [] }), MUSTER)).toEqual(
    [],
  );
});

test('with no keys, the forces and the budget are found and the costs keep their total', async () => {
  const results = await runHere({ game: fixture('muster'), ...FEW, price: {} });
  const units = results.prices.filter(({ kind }) => kind === 'unit');
  expect(results.run.study.budget).toBe(390);
  expect(total(units, ({ price }) => price)).toBeCloseTo(330, 6);
  expect(misses(results, Object.fromEntries(units.map(({ unit }) => [unit, (MUSTER[unit] * 330) / 380])))).toEqual([]);
});

test('precision stops at a width relative to each price, or says what it would take', async () => {
  const results = await priceAuction({}, { games: 100_000, precision: 0.08 });
  for (const { price, ci_low, ci_high } of results.prices)
    expect((ci_high - ci_low) / 2 / price).toBeLessThanOrEqual(0.08);
  expect(results.run.study.search.games).toBeLessThan(5000);
  expect((await priceAuction({}, { games: 600, precision: 0.01 })).run.warnings.join()).toMatch(
    /precision of ±1%.*Set games to about/,
  );
});

describe('worth that does not add up leaves the other prices right', () => {
  test('a unit that is only worth having once gets no price, but its first copy does', async () => {
    const results = await priceMuster({ twist: 'first bow', 'units.bow.worth': 0 });
    const bow = unitOf(results, 'bow');
    expect(bow).toMatchObject({ status: 'undetermined', price: null, print: 40, doubt: 'first copy' });
    expect([isNear(bow.copies.first, 100), isNear(bow.copies.later, 0)]).toEqual([true, true]);
    expect(textOf(results)).toContain('Set its max to 1');
    expect(misses(results, without(MUSTER, 'bow'))).toEqual([]);
  });

  test('an upgrade that is worth more on one unit is named, and a max is tried on what no price cures', async () => {
    const results = await priceMuster({ twist: 'shielded axe' });
    const [{ unit, there, elsewhere }] = unitOf(results, 'shield').on;
    const [onAxe, onSpear] = unit === 'axe' ? [there, elsewhere] : [elsewhere, there];
    expect([isNear(onAxe, 60), isNear(onSpear, 20)]).toEqual([true, true]);
    expect(misses(results, without(MUSTER, 'shield'))).toEqual([]);
    expect(results.run.study.limit.unit).toMatch(/axe|shield/);
  });

  test('two units that work together are named', async () => {
    const results = await priceMuster({ twist: 'bow and spear' }, {}, { anchor: 'axe' });
    const [{ units, extra }] = results.run.study.partnerships;
    expect([units, isNear(extra, (60 * 55) / 60)]).toEqual([['spear', 'bow'], true]);
    expect(misses(results, { giant: 110, horse: (80 * 55) / 60, sling: (40 * 55) / 60 })).toEqual([]);
  });

  test('a unit that gains in numbers is named, and a horde of it is priced out or gets a max', async () => {
    const results = await priceAuction({ 'units.bow.pack': 8, 'units.bow.cost': 30 });
    const { inNumbers, print } = unitOf(results, 'bow');
    const { limit, strongestBefore } = results.run.study;
    const horde = Math.min(Math.floor(400 / print), limit?.unit === 'bow' ? limit.max : Infinity);
    expect([inNumbers, strongestBefore.counts]).toEqual(['gains', [['bow', 13]]]);
    expect(30 * horde + 4 * horde * (horde - 1)).toBeLessThanOrEqual(400);
    expect(misses(results, without(AUCTION, 'bow'))).toEqual([]);
  });
});

describe('games that do not end', () => {
  test('are left out, and not counted as draws', async () => {
    const results = await priceMuster({ twist: 'sling stalls' }, { maxSteps: 3 });
    expect(total(results.winRates, ({ capped }) => capped)).toBeGreaterThan(100);
    expect(misses(results, MUSTER)).toEqual([]);
  });

  test('leave a unit without a price if it always makes them fail', async () => {
    const results = await priceMuster({ twist: 'giant fails', 'units.giant.max': 1, 'units.giant.cost': 300 }, FEW);
    expect(unitOf(results, 'giant')).toMatchObject({ price: null, doubt: 'unfinished', print: 300 });
    expect(misses(results, without(MUSTER, 'giant'), 0.4)).toEqual([]);
  });
});

describe('no price is made up for', () => {
  test('units that always come together', async () => {
    const results = await priceAuction({ rule: 'mounted archers' }, { games: 800 });
    for (const name of ['bow', 'horse'])
      expect(unitOf(results, name)).toMatchObject({ price: null, doubt: 'confounded' });
    expect(misses(results, { giant: 120 })).toEqual([]);
  });

  test('a unit that no army may field', async () => {
    const results = await priceAuction({ rule: 'no giants' }, { games: 800 });
    expect(unitOf(results, 'giant')).toMatchObject({ status: 'undetermined', price: null, print: 90 });
    expect(misses(results, { bow: 30, horse: 80 })).toEqual([]);
  });

  test('a useless unit, whose cost is cut to what the games allow', async () => {
    const bow = unitOf(await priceAuction({ 'units.bow.worth': 0 }, FEW), 'bow');
    expect(bow).toMatchObject({ status: 'undetermined', price: null, doubt: 'worthless' });
    expect(bow.print).toBeLessThan(6);
  });

  test.each([
    ['a useless anchor', { 'units.spear.worth': 0 }],
    ['a toss of a coin', { law: 'coin' }],
    ['a game that the first seat always wins', { law: 'first' }],
    ['a game that is always drawn', { draws: 1 }],
    [
      'units that all do harm',
      { units: Object.fromEntries(Object.keys(AUCTION).map((unit) => [unit, { worth: -AUCTION[unit] }])) },
    ],
  ])('%s', async (_, params) => {
    const results = await priceAuction(params, { games: 800 });
    expect(results.prices.map(({ price }) => price)).toEqual([50, null, null, null]);
    expect(csvFiles(results).map(({ path }) => path)).not.toContain('price-table.csv');
    expect(studyView(results).answer.headline).toMatch(/^Undetermined/);
    expect(textOf(results)).not.toMatch(/NaN|undefined|null/);
  });
});

test('thirty units, some with hostile names, are priced and drawn', async () => {
  const names = [...HOSTILE.filter((name) => /^[^._]+$/.test(name.trim())), ...Array(24).keys()].map(String);
  const units = Object.fromEntries(names.map((name, at) => [name, { worth: 30 + 2 * at }]));
  const results = await priceAuction({ units });
  const planted = results.prices.filter(({ unit }) => Object.hasOwn(units, unit));
  const covered = planted.filter(
    ({ unit, ci_low, ci_high }) => ci_low <= units[unit].worth && units[unit].worth <= ci_high,
  );
  expect(covered.length / planted.length).toBeGreaterThan(0.8);
  const pictures = await Promise.all(studyCharts(results).map(({ spec }) => svgOf(spec)));
  expect(pictures).toHaveLength(2);
  expect(pictures.join('')).not.toMatch(/NaN|undefined|<b>/);
});

test('a cross-check compares the prices of the listed units', async () => {
  const results = await priceAuction({}, { games: 600, crossCheck: ['random'] }, { units: ['Horse'] });
  expect(new Set(listsIn(results, auction).flatMap(({ lists }) => lists.flat()))).toEqual(new Set(['spear', 'horse']));
  expect(results.crossCheck).toMatchObject([{ conclusion: 'price of horse', changed: false }]);
});
