import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { inEmptyFolder, write } from '../input/folder.ts';
import { expectAgreement } from '../rulebook/random-attacks.ts';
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
