import { loadRulebook } from 'evenkeel/rulebook';
import { checkGame } from 'evenkeel/testing';
import { describe, expect, test } from 'vitest';
import { valuesOf } from '../../src/engine/resolve-params.ts';
import { inEmptyFolder, write } from '../input/folder.ts';
import { evenkeel } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

inEmptyFolder();

describe.each(['squads', 'quality', 'warband'])('%s', (name) => {
  /** Red's army against itself. */
  async function mirror(more) {
    write({ 'war.yaml': `rulebook: War\nextends: ${name}` });
    const { red } = valuesOf(loadRulebook(name).params).forces;
    return (await runHere({ game: './war.yaml', params: { 'forces.blue': red }, ...more })).winRates;
  }

  test('passes the check', () => {
    expect(checkGame(loadRulebook(name), { games: 5 }).faults).toEqual([]);
  });

  test('a mirror match is even', async () => {
    const [red, blue] = await mirror({ games: 600 });
    expect(Math.abs(red.wins - blue.wins)).toBeLessThan(3 * Math.sqrt(red.wins + blue.wins));
    expect(red.draws).toBeLessThan(200);
  });

  test.each([0, 1])('the default player beats random play from seat %d', async (seat) => {
    const agents = seat === 0 ? ['balanced', 'random'] : ['random', 'balanced'];
    expect((await mirror({ games: 100, agents }))[seat].win_rate).toBeGreaterThanOrEqual(0.95);
  });
});

test("the wargame template's questions run without a warning about its files", async () => {
  await evenkeel('init', '.', '--template', 'wargame');
  for (const [file, ...flags] of [['odds.yaml'], ['balance.yaml', '--games', 10], ['compare.yaml', '--games', 10]]) {
    const { code, stderr } = await evenkeel('run', file, ...flags, '--workers', 1, '--no-report');
    expect(code, stderr).toBe(0);
    expect(stderr).not.toMatch(/army\.xlsx|rulebook\.yaml/);
  }
});
