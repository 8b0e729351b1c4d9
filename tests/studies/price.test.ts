import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { valuesOf } from '../../src/engine/resolve-params.ts';
import { runExperiment } from '../../src/index.ts';
import { svgOf } from '../../src/report/charts/files.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import auction from '../fixtures/auction.ts';
import { HOSTILE } from '../report/made-up-results.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { csvFiles, studyCharts, studyView } from '../support/studies.ts';

const WORTH = { spear: 50, bow: 30, horse: 80, giant: 120 };
const folder = mkdtempSync(join(tmpdir(), 'price-'));
afterAll(() => rmSync(folder, { recursive: true }));

const auctionOf = (params = {}, others = {}, price = {}) => ({
  game: fixture('auction'),
  games: 20_000,
  params,
  price: { forces: ['left', 'right'], budget: 400, anchor: 'spear', ...price },
  ...others,
});
const run = (...parts) => runHere(auctionOf(...parts));
const unitOf = (results, name) => results.run.study.units.find(({ unit }) => unit === name);
const variantsOf = (results, stage) => results.run.variants.filter(({ name }) => name.startsWith(stage));
const valuesIn = (results, stage) => variantsOf(results, stage).map(({ params }) => valuesOf(auction.params, params));
const total = (army, of) => army.reduce((sum, name) => sum + of(name), 0);
const textOf = (results) => JSON.stringify(studyView(results));

function expectPrices(results, worth = WORTH) {
  for (const [name, value] of Object.entries(worth)) {
    expect(Math.abs(unitOf(results, name).price / value - 1), name).toBeLessThan(0.05);
  }
}

function expectNoPrices(results) {
  const others = results.prices.filter(({ status }) => status !== 'anchor');
  expect(new Set(others.map(({ status, price }) => `${status} ${price}`))).toEqual(new Set(['undetermined null']));
  expect(csvFiles(results).map(({ path }) => path)).not.toContain('price-table.csv');
  expect(studyView(results).answer.headline).toMatch(/^Undetermined/);
  expect(textOf(results)).not.toMatch(/NaN|undefined|null/);
}

describe('planted values, from wrong costs and with an edge for the first seat', async () => {
  const results = await run();
  const { confirmation, strongest, firstSeat, misfit, search } = results.run.study;

  test('are found, on the scale of the anchor', () => {
    expectPrices(results);
    expect(results.prices[0]).toEqual({
      unit: 'spear',
      cost: 50,
      price: 50,
      ci_low: 50,
      ci_high: 50,
      status: 'anchor',
    });
    expect(results.run.study.units.map(({ fault }) => fault)).toEqual([
      undefined,
      'too dear',
      'too cheap',
      'too cheap',
    ]);
    expect(firstSeat).toBeCloseTo(1 / (1 + Math.exp(-25 / 60)), 1);
    expect(misfit.high).toBeLessThan(0.03);
    expect(results.run.study.units.filter(({ inNumbers }) => inNumbers)).toEqual([]);
  });

  test.each(['before', 'after'])('lopsidedness %s is what exact odds give for the same armies', (when) => {
    const squares = valuesIn(results, when === 'before' ? 'old costs' : 'new costs').map(({ left, right }) => {
      const lead = total(left, (name) => WORTH[name]) - total(right, (name) => WORTH[name]);
      const wins = (edge) => 1 / (1 + Math.exp(-(lead + edge) / 60));
      return ((wins(25) + wins(-25)) / 2 - 0.5) ** 2;
    });
    const exact = Math.sqrt(total(squares, (square) => square) / squares.length);
    expect(Math.abs(confirmation[when].lopsidedness.value - exact)).toBeLessThan(0.015);
    expect(confirmation.verdict).toBe('more even');
  });

  test('the new table picks winners under the old, but not the old under the new', () => {
    expect(confirmation.before.bargain.low).toBeGreaterThan(0.65);
    expect(Math.abs(confirmation.after.bargain.value - 0.5)).toBeLessThan(0.02);
  });

  test('the strongest army is legal at the new prices', () => {
    const cost = total(strongest.counts, ([name, count]) => count * unitOf(results, name).print);
    expect(strongest.cost).toBe(cost);
    expect(cost).toBeLessThanOrEqual(400);
  });

  test('the search keeps to its budget, and no two pairings share a game number', () => {
    const searched = total(variantsOf(results, 'round'), ({ played: [[from, to]] }) => to - from);
    expect([searched, search.games]).toEqual([20_000, 20_000]);
    const pairings = results.run.variants.filter(({ name }) => /pairing \d+$/.test(name));
    for (const [at, { played }] of pairings.slice(1).entries()) expect(played[0][0]).toBe(pairings[at].played[0][1]);
  });

  test('more games make no more variants', async () => {
    expect((await run({}, { games: 100_000 })).run.variants.length).toBe(results.run.variants.length);
  });
});

test.each([
  ['a square law', { law: 'square' }],
  ['no luck at all', { law: 'certain' }],
  ['many draws', { draws: 0.5 }],
  ['a third side', { players: 3 }],
  ['a cost of 0', { 'units.giant.cost': 0 }],
  ['a cost beyond the budget', { 'units.bow.cost': 5000 }],
  ['a third side that the new prices put over the limit', { players: 3, limit: 400, third: { giant: 4 } }],
])('values are found with %s', async (_, params) => expectPrices(await run(params)));

test("armies keep to max, to the size of a force and to the game's limit on points", async () => {
  const results = await run({ limit: 400, 'units.horse.max': 2, 'units.bow.worth': 10 });
  expectPrices(results, { ...WORTH, bow: 10 });
  for (const { units, left } of valuesIn(results, '')) {
    expect(total(left, (name) => units[name].cost)).toBeLessThanOrEqual(400);
    expect(left.filter((name) => name === 'horse').length).toBeLessThanOrEqual(2);
    expect(left.length).toBeLessThanOrEqual(30);
  }
});

test('a small price is rounded once, to the nearest whole point', async () => {
  const bow = unitOf(await run({ 'units.bow.worth': 7.4, 'units.bow.cost': 12 }), 'bow');
  expect(bow.print).toBe(Math.round(bow.price));
});

test('costs that are right already are left alone', async () => {
  const units = Object.fromEntries(Object.entries(WORTH).map(([name, cost]) => [name, { cost }]));
  const results = await run({ units }, { games: 4000 });
  expect(studyView(results).answer.headline).toBe('No cost is clearly wrong, with spear at 50');
  expect(textOf(results)).toContain('These costs');
  expect(results.run.study.units.map(({ print }) => print)).toEqual(Object.values(WORTH));
  expect(results.run.study.confirmation).toMatchObject({ verdict: 'unchanged', before: undefined });
});

test('a unit that gains in numbers is named, and the strongest army is close to the best by brute force', async () => {
  const results = await run({ 'units.bow.pack': 8 });
  const { strongest, misfit } = results.run.study;
  expect(unitOf(results, 'bow').inNumbers).toBe('gains');
  expect(misfit.low).toBeGreaterThan(0.03);

  const worthOf = ([name, count]) => count * WORTH[name] + (name === 'bow' ? 4 * count * (count - 1) : 0);
  const best = ([name, ...rest], points) => {
    if (name === undefined) return 0;
    const cost = unitOf(results, name).print;
    const counts = [...Array(Math.floor(points / cost) + 1).keys()];
    return Math.max(...counts.map((count) => worthOf([name, count]) + best(rest, points - count * cost)));
  };
  expect(total(strongest.counts, worthOf)).toBeGreaterThan(0.97 * best(Object.keys(WORTH), 400));
});

describe('no price is made up for', () => {
  test('units that always come together', async () => {
    const results = await run({ rule: 'mounted archers' });
    for (const name of ['bow', 'horse']) {
      expect(unitOf(results, name)).toMatchObject({ status: 'undetermined', price: null, doubt: 'confounded' });
    }
    expectPrices(results, { giant: 120 });
  });

  test('a unit that no army may field', async () => {
    const results = await run({ rule: 'no giants' });
    expect(unitOf(results, 'giant')).toMatchObject({ status: 'undetermined', price: null, print: 90 });
    expectPrices(results, { bow: 30, horse: 80 });
  });

  test('a useless unit, whose cost is cut to what the games allow', async () => {
    const bow = unitOf(await run({ 'units.bow.worth': 0 }), 'bow');
    expect(bow).toMatchObject({ status: 'undetermined', price: null, doubt: 'worthless' });
    expect(bow.print).toBeLessThan(3);
  });

  test.each([
    ['a useless anchor', { 'units.spear.worth': 0 }],
    ['a toss of a coin', { law: 'coin' }],
    ['a game that the first seat always wins', { law: 'first' }],
    ['a game that is always drawn', { draws: 1 }],
  ])('%s', async (_, params) => expectNoPrices(await run(params, { games: 2000 })));

  test.each([1, 2, 7, 40])('a budget of %i games', async (games) => expectNoPrices(await run({}, { games })));

  test('units that all do harm', async () => {
    const units = Object.fromEntries(Object.entries(WORTH).map(([unit, worth]) => [unit, { worth: -worth }]));
    expectNoPrices(await run({ units }, { games: 2000 }));
  });
});

test('thirty units, some with hostile names, are priced and drawn', async () => {
  const names = [...HOSTILE.filter((name) => /^[^._]+$/.test(name.trim())), ...Array(24).keys()].map(String);
  const units = Object.fromEntries(names.map((name, at) => [name, { worth: 30 + 2 * at }]));
  const results = await run({ units });
  const planted = results.prices.filter(({ unit }) => Object.hasOwn(units, unit));
  const covered = planted.filter(
    ({ unit, ci_low, ci_high }) => ci_low <= units[unit].worth && units[unit].worth <= ci_high,
  );
  expect(covered.length / planted.length).toBeGreaterThan(0.8);
  const pictures = await Promise.all(studyCharts(results).map(({ spec }) => svgOf(spec)));
  expect(pictures).toHaveLength(2);
  expect(pictures.join('')).not.toMatch(/NaN|undefined|<b>/);
});

test('the rounded table loads as the parameter, and the files are the same on two workers', async () => {
  const experiment = auctionOf({ units: { '=ogre, "big"': { worth: 97 } } }, { games: 4000 });
  const out = join(folder, 'two');
  const results = await runExperiment(experiment, { workers: 2, out, report: false });
  for (const { path, content } of csvFiles(await runHere(experiment))) {
    expect(readFileSync(join(out, path), 'utf8'), path).toBe(content);
  }
  const loaded = await loadExperiment({ game: fixture('auction'), params: { units: join(out, 'price-table.csv') } });
  const { units } = valuesOf(auction.params, loaded.experiment.base.params);
  const costs = Object.entries(units).map(([name, { cost }]) => [name, cost]);
  expect(costs).toEqual(results.run.study.units.map(({ unit, print }) => [unit, print]));
});

test('only the listed units are fielded, and a cross-check compares their prices', async () => {
  const results = await run({}, { games: 2000, crossCheck: ['random'] }, { units: ['Horse'] });
  expect(results.prices.map(({ unit }) => unit)).toEqual(['spear', 'horse']);
  expect(new Set(valuesIn(results, '').flatMap(({ left }) => left))).toEqual(new Set(['spear', 'horse']));
  expect(results.crossCheck).toMatchObject([{ conclusion: 'price of horse', changed: false }]);
});

test.each([
  [{}, { precision: 0.01 }, {}, /precision cannot go with price/],
  [{}, { expect: [{ side: 'left', between: [0, 1] }] }, {}, /expect cannot go with price/],
  [{}, {}, { anchor: 'spaer' }, /Did you mean "spear"/],
  [{}, {}, { forces: ['left', 'rihgt'] }, /Did you mean "right"/],
  [{}, {}, { forces: ['left', 'left'] }, /names left twice/],
  [{}, {}, { forces: ['right', 'left'] }, /has right first/],
  [{}, {}, { forces: ['left'] }, /must name two forces/],
  [{}, {}, { column: 'cots' }, /Did you mean "cost"/],
  [{}, {}, { units: ['spear'] }, /nothing to price/],
  [{}, {}, { budget: 0 }, /more than 0/],
  [{}, {}, { budget: 40 }, /more than the budget/],
  [{}, {}, { budget: 100_000 }, /no two legal armies/],
  [{ 'units.spear.cost': 0 }, {}, {}, /units.spear.cost is 0/],
  [{ players: 1 }, {}, {}, /needs two sides/],
  [{ limit: 100 }, {}, {}, /The game objects: ".* is over the limit/],
  [{ rule: 'left giants', left: ['giant'] }, {}, {}, /can swap seats/],
])('bad input is refused: %j %j %j', async (params, others, price, message) => {
  await expect(run(params, others, price)).rejects.toThrow(message);
});

test('armies that are exactly even are reported with no digits of rounding', async () => {
  const units = { bow: { cost: 25, worth: 25 }, horse: { cost: 100, worth: 100 }, giant: { cost: 150, worth: 150 } };
  const results = await run({ units, edge: 0 });
  const { before, after } = results.run.study.confirmation;
  expect((after ?? before).lopsidedness).toEqual({ value: 0, low: 0, high: 0 });
});
