import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { valuesOf } from '../../src/engine/resolve-params.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import price from '../../src/studies/price/index.ts';
import muster from '../fixtures/muster.ts';
import { fixture } from '../support/command.ts';
import { listsIn, MUSTER, misses, priceAuction, priceMuster, textOf, total, unitOf } from '../support/lists.ts';
import { csvFiles, studyCharts, studyView } from '../support/studies.ts';

const folder = mkdtempSync(join(tmpdir(), 'price-'));
afterAll(() => rmSync(folder, { recursive: true }));
const paths = (results) => csvFiles(results).map(({ path }) => path);

describe('planted worth, with factions, upgrades and an edge for the first seat', async () => {
  const results = await priceMuster({ edge: 25 }, {}, { formula: ['might', 'speed'] });
  const record = results.run.study;
  const lead = ([red, blue]) =>
    [red, blue].map((list) =>
      total(
        list.flatMap((name) => name.split(' + ')),
        (item) => MUSTER[item],
      ),
    );

  test('is found for units and upgrades, on the scale of the anchor', () => {
    expect(misses(results, MUSTER)).toEqual([]);
    expect(results.prices[0]).toMatchObject({ unit: 'spear', cost: 50, price: 50, ci_low: 50, status: 'anchor' });
    expect(['bow', 'giant', 'shield'].map((name) => unitOf(results, name).fault)).toEqual([
      'too dear',
      'too cheap',
      'too cheap',
    ]);
    expect(record.firstSeat).toBeCloseTo(1 / (1 + Math.exp(-25 / 60)), 1);
    expect(record.units.filter(({ inNumbers, on, copies }) => inNumbers ?? on ?? copies)).toEqual([]);
  });

  test('every army is legal, and meets one of the other faction', () => {
    expect(total(results.winRates, ({ errors }) => errors)).toBe(0);
    for (const { lists, values } of listsIn(results, muster)) {
      const factions = lists.map((list) =>
        String([...new Set(list.map((name) => values.units[name.split(' + ')[0]].faction))]),
      );
      expect(factions.toSorted()).toEqual(['north', 'south']);
    }
  });

  test('how uneven the old costs were is what exact odds give for the same armies', () => {
    const squares = listsIn(results, muster, /^old costs$/).map(({ lists }) => {
      const [red, blue] = lead(lists);
      const wins = (edge) => 1 / (1 + Math.exp((blue - red - edge) / 60));
      return ((wins(25) + wins(-25)) / 2 - 0.5) ** 2;
    });
    const exact = Math.sqrt(total(squares, (square) => square) / squares.length);
    const { low, high } = record.confirmation.before.lopsidedness;
    expect([low < exact, exact < high, record.confirmation.verdict]).toEqual([true, true, 'more even']);
  });

  test("the strongest list's edge falls by more than half", () => {
    expect(record.strongestBefore.score.low).toBeGreaterThan(0.6);
    expect(record.strongest.score.value - 0.5).toBeLessThan((record.strongestBefore.score.value - 0.5) / 2);
    expect(record.strongest.cost).toBeLessThanOrEqual(400);
  });

  test('the formula is the planted one, and predicts units that it was not fitted on', () => {
    for (const [at, planted] of [0, 20, 10].entries()) {
      const { points, ci_low, ci_high } = results.priceFormula[at];
      expect(Math.abs(points - planted)).toBeLessThan(ci_high - ci_low);
    }
    expect(record.formula.miss).toBeLessThan(0.3 * record.formula.missOfMean);
    expect(paths(results)).toContain('price-formula.csv');
  });

  test('the report describes armies at the new prices, and leads with the points list in plain words', () => {
    const [shown, ...others] = results.run.variants.filter(({ detailed }) => detailed);
    expect([shown.name, shown.params['units.giant.cost'], others]).toEqual([
      'random armies at the new prices',
      unitOf(results, 'giant').print,
      [],
    ]);
    const headings = studyView(results).sections.map(({ heading }) => heading);
    expect(headings.slice(0, 3)).toEqual(['Points list: north', 'Points list: south', 'Points list: upgrades']);
    expect(textOf(results) + JSON.stringify(studyCharts(results))).not.toMatch(
      /too dear|root mean|bargain's|NaN|undefined/i,
    );
    expect(price.advises(record)).toContainEqual({
      path: 'upgrades.shield.cost',
      from: 10,
      to: unitOf(results, 'shield').print,
    });
  });

  test('the tables to print are whole: they change the costs and nothing else', async () => {
    const params = {};
    for (const [table, file] of Object.entries({ units: 'price-table.csv', upgrades: 'price-upgrades.csv' })) {
      params[table] = { file: join(folder, file), replace: true };
      writeFileSync(params[table].file, csvFiles(results).find(({ path }) => path === file).content);
    }
    const { experiment } = await loadExperiment({ game: fixture('muster'), params });
    const changes = Object.fromEntries(price.advises(record).map(({ path, to }) => [path, to]));
    expect(valuesOf(muster.params, experiment.base.params)).toEqual(valuesOf(muster.params, changes));
  });

  test('a table that fresh games find worse is not offered', () => {
    const worse = structuredClone(results);
    worse.run.study.confirmation.verdict = 'less even';
    expect(paths(worse).filter((path) => /price-table|price-upgrades|points-list/.test(path))).toEqual([]);
    expect(studyView(worse).answer.headline).toBe('Keep the old costs');
    expect(price.advises(worse.run.study)).toEqual([]);
  });
});

test('a cost that is right is kept, and the answer says so first', async () => {
  const results = await priceAuction({ 'units.horse.cost': 80 }, { games: 1000 }, { units: ['Horse'] });
  expect(studyView(results).answer.headline).toBe('Keep horse at 80');
  expect(results.run.study.confirmation).toMatchObject({ verdict: 'unchanged', before: undefined });
});

test.each([1, 7, 40])('a budget of %i games gives no price', async (games) => {
  const results = await priceAuction({}, { games });
  expect(results.prices.map(({ price }) => price)).toEqual([50, null, null, null]);
  expect(paths(results)).not.toContain('price-table.csv');
  expect(studyView(results).answer.headline).toMatch(/^Undetermined/);
});

test.each([
  [{}, { expect: [{ side: 'left', between: [0, 1] }] }, {}, /expect cannot go with price/],
  [{}, {}, { anchor: 'spaer' }, /Did you mean "spear"/],
  [{}, {}, { forces: ['left', 'rihgt'] }, /Did you mean "right"/],
  [{}, {}, { forces: ['left', 'left'] }, /names left twice/],
  [{}, {}, { forces: ['right', 'left'] }, /has right first/],
  [{}, {}, { forces: [] }, /must name two forces/],
  [{}, {}, { column: 'cots' }, /Did you mean "cost"/],
  [{}, {}, { units: ['spear'] }, /nothing to price/],
  [{}, {}, { budget: 0 }, /more than 0/],
  [{}, {}, { budget: 40 }, /more than the budget/],
  [{}, {}, { budget: 100_000 }, /price.budget: No legal list comes near 100000 points/],
  [{}, {}, { factions: ['north'] }, /"north" is no faction/],
  [{}, {}, { formula: ['wroth'] }, /Did you mean "worth"/],
  [{}, {}, { formula: ['worth', 'cost'] }, /needs 5 units/],
  [{}, {}, { formula: ['pack'] }, /pack is the same for every unit/],
  [{ 'units.spear.cost': 0 }, {}, {}, /units.spear.cost is 0/],
  [{ players: 1 }, {}, {}, /needs two sides/],
  [{ limit: 100 }, {}, {}, /The game objects: ".* is over the limit/],
])('bad input is refused: %j %j %j', async (params, others, price, message) => {
  await expect(priceAuction(params, others, price)).rejects.toThrow(message);
});

test('a misspelt faction gets its place', async () => {
  await expect(priceMuster({}, {}, { factions: ['north', 'suoth'] })).rejects.toThrow(
    /factions\[1\].*Did you mean "south"/,
  );
});
