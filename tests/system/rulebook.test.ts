import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { inEmptyFolder, write } from '../input/folder.ts';
import { RULES } from '../rulebook/example.ts';
import { expectAgreement } from '../rulebook/random-attacks.ts';
import { compiled, oddsOf } from '../rulebook/rules.ts';
import { csvTexts, evenkeel, readCsv } from '../support/command.ts';

inEmptyFolder();

const copyShipped = () => cpSync(fileURLToPath(new URL('../../rulebooks', import.meta.url)), '.', { recursive: true });

test('rolling agrees with the exact sum on many random attacks', () => {
  const { enumerated, sampled } = expectAgreement(120, [1, 2, 'd2', 3]);
  expect(Math.min(enumerated, sampled)).toBeGreaterThan(20);
});

test('a rulebook stands where a game does, and its sheets are part of its rules', async () => {
  copyShipped();
  const run = (workers) =>
    evenkeel('run', 'squads.yaml', '--games', '12', '--no-report', '--workers', workers, '--out', workers);
  for (const workers of ['1', '2']) expect((await run(workers)).code).toBe(0);
  expect(csvTexts('2')).toEqual(csvTexts('1'));
  expect((await evenkeel('games', 'squads.yaml')).stdout).toContain('attack.steps.hit.need');
  expect((await evenkeel('replay', '1', '--game', '3')).code).toBe(0);
  writeFileSync('squads/units.csv', readFileSync('squads/units.csv', 'utf8').replace('Troopers', 'troopers'));
  expect((await evenkeel('replay', '1', '--game', '3')).stderr).toContain('squads/units.csv has changed');
});

test('the command odds takes a roll, or a rulebook and two units', async () => {
  expect(JSON.parse((await evenkeel('odds', '4d6kh3', '--json')).stdout).mean).toBeCloseTo(15869 / 1296, 12);
  write({
    'duel.yaml': `rulebook: Duel
units: { Archer: { cost: 10, weapons: Bow }, Ogre: { wounds: 3 } }
weapons: { Bow: { range: 20 } }
attack: { attacks: 2, steps: { hit: { need: 4 + cover } } }`,
  });
  const { code, stdout } = await evenkeel('odds', 'duel.yaml', 'archer', 'ogre', '--cover');
  expect([code, stdout.split('\n')[0]]).toEqual([0, 'An attack by Archer on Ogre removes 0.67 wounds on average.']);
  expect(Number(readCsv('results/duel-odds/odds.csv')[0].damage_per_point)).toBeCloseTo(1 / 15, 10);
  expect(readFileSync('results/duel-odds/report.md', 'utf8')).toContain('evenkeel odds duel.yaml archer ogre --cover');
  expect(await evenkeel('odds', 'duel.yaml', 'Arher')).toMatchObject({
    code: 2,
    stderr: 'Unknown unit "Arher". Did you mean "Archer"?\n',
  });
});

test('with a random force, a wrong formula is not blamed on the list', async () => {
  const { code, stderr } = await evenkeel(
    'run',
    'squads',
    '--set',
    'forces.blue={ random: { points: 500 } }',
    '--set',
    'attack.damage=weapon.damge',
  );
  expect([code, stderr.includes('list'), stderr.includes('Did you mean "damage"?')]).toEqual([2, false, true]);
});

test('any value at any key is either taken or refused with a message', () => {
  const junk = [
    null,
    '',
    0,
    -1,
    2.5,
    1e21,
    true,
    'd6',
    'none',
    '-',
    'X',
    'constructor',
    'hit',
    'unit.move',
    [],
    [1, 'a'],
    [[1, 2]],
    [null],
  ];
  const maps = [{}, { toString: 1 }, { 'a.b': {} }, { of: 'target' }, [{ set: { damage: [1] } }], { random: 3 }];
  const base = {
    ...parse(RULES),
    units: { A: { cost: 5, skill: 3, save: 4, weapons: 'Gun', keywords: 'Twin' } },
    weapons: { Gun: { range: 9, shots: 1, ap: 0, damage: 1 } },
    upgrades: { More: { models: 1 } },
    faces: { red: [0, 1] },
    charts: { wound: { 1: { 1: 2 } } },
    melee: { steps: { hit: { critical: { from: 6, add: { damage: 1 } } } } },
    turn: { activation: 'drawn', first: 'red', orders: { go: { move: 1 } }, phases: [['go']] },
    morale: { need: 4, fail: 1 },
    scenario: {
      size: [9, 9],
      terrain: [{ at: [1, 1], size: [1, 1] }],
      objectives: 1,
      victoryPoints: { kill: { red: 1 } },
    },
    forces: { red: { A: 1 }, blue: ['A'] },
  };
  const paths = (node) =>
    Object.entries(typeof node === 'object' ? node : {}).flatMap(([key, inner]) => [
      [key],
      ...paths(inner).map((rest) => [key, ...rest]),
    ]);
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...paths(base)), fc.constantFrom(...junk, ...maps), (path, value) => {
      const rules = structuredClone(base);
      path.slice(0, -1).reduce((node, key) => node[key], rules)[path.at(-1)] = value;
      try {
        outcomes.add(oddsOf(compiled(rules), 'A', 'A').meanDamage >= 0);
      } catch (error) {
        if (error.name !== 'InputError' && !error.message.startsWith('Unknown unit')) throw error;
        expect(error.message).toMatch(/^(rules.yaml|Unknown unit)/);
        expect(error.message).not.toMatch(/undefined|\[object|NaN/);
        outcomes.add('refused');
      }
    }),
    { seed: 3, numRuns: 60 },
  );
  expect(outcomes).toEqual(new Set([true, 'refused']));
});
