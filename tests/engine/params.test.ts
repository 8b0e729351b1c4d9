import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedSettings } from '../../src/engine/param-paths.ts';
import { resolveParams, valuesOf } from '../../src/engine/resolve-params.ts';
import { bool, choice, force, int, rowOf, table } from '../../src/index.ts';

const params = {
  fog: bool(false),
  map: { size: choice(['small', 'large']), hills: int(3, { min: 0, max: 9 }) },
  weapons: table({ range: int(1) }, { axe: {}, bow: { range: 6 } }),
  units: table(
    { cost: int(100), weapon: rowOf('weapons'), max: int(9) },
    { knight: { weapon: 'axe' }, king: { max: 1 } },
  ),
  army: force('units', ['king', 'knight']),
};

test('defaults fill every group and cell, and cannot be changed by a game', () => {
  const values = valuesOf(params);
  expect(values).toEqual({
    fog: false,
    map: { size: 'small', hills: 3 },
    weapons: { axe: { range: 1 }, bow: { range: 6 } },
    units: { knight: { cost: 100, weapon: 'axe', max: 9 }, king: { cost: 100, weapon: '', max: 1 } },
    army: ['king', 'knight'],
  });
  expect(() => values.units.king.cost++).toThrow(TypeError);
  expect(() => values.army.pop()).toThrow(TypeError);
});

test.each([
  [{ army: ['knight'] }, ['knight']],
  [{ army: { knight: 2 } }, ['knight', 'knight']],
  [{ 'army.knight': 2 }, ['king', 'knight', 'knight']],
  [{ 'army.KING': 0 }, ['knight']],
  [{ army: ['Archer'], units: { archer: { weapon: 'bow' } } }, ['archer']],
])('%j gives the force %j', (settings, army) => {
  expect(valuesOf(params, settings).army).toEqual(army);
});

test.each([
  [{ 'map.hils': 1 }, /"map.hils".*"map.hills"/],
  [{ 'map.hills': 10 }, /0 to 9, not 10/],
  [{ 'map.hills': 1.5 }, /whole number/],
  [{ 'map.size': 'larg' }, /large/],
  [{ 'units.knigt.cost': 1 }, /"knigt".*"knight"/],
  [{ 'units.king.weapon': 'bwo' }, /"bwo".*"bow"/],
  [{ 'army.king': 2 }, /king/],
])('%j is refused', (settings, message) => {
  expect(resolveParams(params, settings).problems.map((problem) => problem.message)).toEqual([
    expect.stringMatching(message),
  ]);
});

test('the settings that travel to a worker rebuild the same values', () => {
  const settings = fc.record(
    {
      fog: fc.boolean(),
      'map.hills': fc.nat(9),
      units: fc.dictionary(
        fc.constantFrom('knight', 'scout', '300'),
        fc.record({ cost: fc.nat(200) }, { requiredKeys: [] }),
      ),
      army: fc.array(fc.constant('knight'), { maxLength: 4 }),
      'army.king': fc.nat(1),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(settings, (given) => {
      const values = valuesOf(params, JSON.parse(JSON.stringify(given)));
      expect(valuesOf(params, JSON.parse(JSON.stringify(changedSettings(params, values))))).toEqual(values);
    }),
    { seed: 1 },
  );
});
