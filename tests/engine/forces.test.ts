import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { roll } from '../../src/dice/roll.ts';
import { randomForces, withForce } from '../../src/engine/param-forces.ts';
import { changedSettings, scalarsOf, valueAt } from '../../src/engine/param-paths.ts';
import { force, int, listOf, table, text } from '../../src/engine/params.ts';
import { resolveParams, valuesOf } from '../../src/engine/resolve-params.ts';

const params = {
  rounds: int(3),
  units: table(
    { cost: int(10), save: int(5, { min: 2 }), hits: roll(1), max: int(9), faction: text('north'), kit: listOf() },
    {
      spear: { kit: ['Pike', 'Drilled'], max: 3 },
      wolf: { cost: 25, faction: 'south', hits: 'd6', save: 2 },
      'Mk. 2': {},
    },
    { origin: 'published', origins: { wolf: { cost: 'invented' } } },
  ),
  upgrades: table(
    { cost: int(0), save: int(0), hits: int(0), max: int(2), for: text(''), kit: listOf(), replaces: listOf() },
    {
      shield: { cost: 2, save: -1 },
      'Axe +1': { cost: 3, hits: 1, kit: 'Axe(1)', replaces: 'pike', for: 'Drilled, south' },
      saddle: { for: 'wlof' },
    },
  ),
  red: force('units', { 'spear + Shield': 1 }, { upgrades: 'upgrades' }),
  blue: force('units', ['wolf'], { min: 1 }),
};
const messages = (settings) => resolveParams(params, settings).problems.map(({ message }) => message);

describe('upgrades', () => {
  test('give a row that adds their numbers, under one name however it is written', () => {
    const { red, units } = valuesOf(params, { red: ['SPEAR+axe +1+shield', 'wolf + Axe +1'] });
    expect(red).toEqual(['spear + shield + Axe +1', 'wolf + Axe +1']);
    const kit = [{ name: 'Drilled' }, { name: 'Axe', argument: 1 }];
    expect(units[red[0]]).toMatchObject({ cost: 15, save: 4, max: 3, faction: 'north', kit, hits: { mean: 2 } });
    expect(units[red[1]].hits.mean).toBeCloseTo(4.5, 12);
  });

  test('follow a change to either part, and are no settings of their own', () => {
    const values = valuesOf(params, { 'units.spear.cost': 20, 'upgrades.shield.cost': 5, 'red.spear + shield': 2 });
    expect([values.units['spear + shield'].cost, values.red.length]).toEqual([25, 2]);
    expect(Object.keys(changedSettings(params, values))).toEqual(['units.spear.cost', 'upgrades.shield.cost', 'red']);
    const paths = scalarsOf(params, values).map(({ path }) => path);
    expect(paths.filter((path) => path.includes('spear + '))).toEqual(['red.spear + shield']);
  });

  test.each([
    [{ red: { spear: 2, 'spear + shield': 2 } }, /red has 4 of spear, but units.spear.max is 3/],
    [{ red: { 'spear + shield': 2, 'Mk. 2 + shield': 1 } }, /3 of shield, but upgrades.shield.max is 2/],
    [{ red: ['spear + sheild'] }, /Unknown upgrade "sheild". Did you mean "shield"/],
    [{ red: ['Mk. 2 + Axe +1'] }, /Mk. 2 cannot take Axe \+1: upgrades.Axe \+1.for is Drilled, south\.$/],
    [{ red: ['wolf + saddle'] }, /cannot take saddle.*"wlof". Did you mean "wolf"/],
    [{ red: ['wolf + shield'] }, /wolf \+ shield cannot be fielded: its save must be .* at least 2, not 1/],
    [{ blue: ['wolf + shield'] }, /Unknown unit "wolf \+ shield"/],
    [{ 'units.*': ['spear'] }, /blue holds wolf, which this table lacks/],
  ])('refuse %j', (settings, message) => {
    expect(messages(settings)).toEqual([expect.stringMatching(message)]);
  });
});

describe('a random force', () => {
  const settings = { red: { random: { points: 60, faction: 'South' } } };

  test('is a setting whose points can be moved', () => {
    const values = valuesOf(params, settings, { 'red.random.points': 80 });
    expect(randomForces(params, values)).toEqual([{ path: 'red', points: 80, faction: 'south' }]);
    expect(values.red).toEqual(['wolf', 'wolf', 'wolf']);
    expect(scalarsOf(params, values).find(({ path }) => path === 'red.random.points')).toMatchObject({
      value: 80,
      param: { kind: 'int' },
    });
  });

  test('takes a drawn list, sharing all else', () => {
    const values = valuesOf(params, settings);
    const drawn = withForce(params, values, 'red', ['spear + shield']);
    expect([drawn.red, drawn.units['spear + shield'].cost, randomForces(params, drawn)]).toEqual([
      ['spear + shield'],
      12,
      [],
    ]);
    expect(drawn.units.wolf).toBe(values.units.wolf);
    expect(withForce(params, values, 'red', ['wolf']).units).toBe(values.units);
  });

  test.each([
    [{ random: { points: 60, faction: 'suoth' } }, /Unknown faction for red: "suoth". Did you mean "south"/],
    [{ random: { points: 5 } }, /cannot buy any unit for 5 points. The cheapest is spear, at 10/],
    [{ random: { faction: 'south' } }, /needs points/],
    [{ random: { pionts: 5 } }, /Did you mean "points"/],
    [{ random: 500 }, /must be a map such as/],
    [{ random: { points: 60 }, spear: 1 }, /either random or a list/],
  ])('refuses %j', (red, message) => {
    expect(messages({ red })).toEqual([expect.stringMatching(message)]);
  });
});

test("a cell has its own origin, and a dot in its row's name is no obstacle", () => {
  const values = valuesOf(params);
  const invented = scalarsOf(params, values).filter(({ param }) => param.origin === 'invented');
  expect(invented.map(({ path }) => path)).toEqual(['units.wolf.cost']);
  expect(valueAt(values, 'units.Mk. 2.cost')).toBe(10);
});

test('a layer shares every table and row that it leaves alone', () => {
  const base = { units: { ogre: { cost: 40 } } };
  const from = valuesOf(params, base);
  for (let rounds = 0; rounds < 10; rounds++) expect(valuesOf(params, base, { rounds }).units).toBe(from.units);
  const { units } = valuesOf(params, base, { 'units.wolf.cost': 1 });
  expect(units.ogre).toBe(from.units.ogre);
  expect([units.wolf.cost, from.units.wolf.cost, valuesOf(params, base).units.wolf.cost]).toEqual([1, 25, 25]);
});

test('the settings between any two values rebuild the second, laid over the first or merged with it', () => {
  const name = fc.constantFrom('spear', 'wolf', 'Mk. 2', 'ogre', 'Mk', '7');
  const row = fc.record(
    { cost: fc.nat(3), hits: fc.constantFrom(2, 'd3'), kit: fc.constantFrom('', 'Bow') },
    { requiredKeys: [] },
  );
  const red = fc.oneof(
    fc.array(
      name.chain((unit) => fc.constantFrom(unit, `${unit} + shield`)),
      { maxLength: 1 },
    ),
    fc.constant({ random: { points: 50 } }),
  );
  const layer = fc.record(
    { 'units.*': fc.uniqueArray(name, { minLength: 3 }), units: fc.dictionary(name, row), red },
    { requiredKeys: ['red'] },
  );
  const shown = (values) =>
    JSON.stringify([values, randomForces(params, values)], (key, value) =>
      key === 'hits' ? (value.text ?? value) : value,
    );
  const property = fc.property(layer, layer, layer, (first, second, third) => {
    const [from, to] = [[first], [second, third]].map((layers) =>
      resolveParams(params, { blue: { random: { points: 30 } } }, ...layers),
    );
    fc.pre(from.problems.length + to.problems.length === 0);
    const [base, patch] = JSON.parse(
      JSON.stringify([changedSettings(params, from.values), changedSettings(params, to.values, from.values)]),
    );
    expect(shown(valuesOf(params, base))).toBe(shown(from.values));
    expect(shown(valuesOf(params, base, patch))).toBe(shown(to.values));
    expect(shown(valuesOf(params, { ...base, ...patch }))).toBe(shown(to.values));
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
});
