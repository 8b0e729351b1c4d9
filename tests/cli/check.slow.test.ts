import { expect, test } from 'vitest';
import { gameWith, inEmptyFolder, write } from '../input/folder.ts';
import { evenkeel, fixture } from '../support/command.ts';

inEmptyFolder();

test('a sound game exits with 0', async () => {
  const { code, stdout } = await evenkeel('check', fixture('pig'), '--games', 8, '--set', 'target=20');
  expect(stdout).toMatch(/^pig: no faults found in 8 games \(\d+ actions\)\.\n$/);
  expect(code).toBe(0);
});

test('a fault exits with 1, and gives the game, the step, the line and the fix', async () => {
  write({ 'game.ts': gameWith('finish: () => Math.random(),', '\nconst deck = [Math.random()];') });
  const { code, stdout } = await evenkeel('check', 'game.ts');
  expect(stdout).toMatch(/Before any game:\n {2}The file uses Math.random as it loads.\n {2}at game.ts:2:/);
  expect(stdout).toMatch(
    /Game 0, step 0, played by random:\n {2}finish uses Math.random.\n {2}at game.ts:5:\d+\n {2}Fix: Take/,
  );
  expect(stdout).toContain('tiny: 2 faults found');
  expect(code).toBe(1);
});

test('a game that hangs does not hang the command', async () => {
  write({ 'game.ts': gameWith('finish() { for (;;); },') });
  const { code, stdout } = await evenkeel('check', 'game.ts', '--timeout', 1);
  expect(stdout).toContain('finish hung for 1 s.');
  expect(code).toBe(1);
});

test('a game that cannot be loaded is bad input', async () => {
  const { code, stderr } = await evenkeel('check', 'arcdae');
  expect(stderr).toBe('Unknown game "arcdae". Did you mean "arcade"?\n');
  expect(code).toBe(2);
});
