import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inEmptyFolder, write } from '../input/folder.ts';
import { evenkeel, fixture, readCsv } from '../support/command.ts';

inEmptyFolder();

test('a run prints its answer, and writes its tables and charts under results/', async () => {
  const { code, stdout } = await evenkeel('run', 'arcade', '--games', 200, '--agents', 'balanced,random');
  expect(code).toBe(0);
  expect(stdout).toMatch(/^green wins more often than orange/);
  const tables = ['win-rates', 'endings', 'metrics', 'distributions', 'actions'].map((name) => `${name}.csv`);
  expect(readdirSync('results/arcade')).toEqual(expect.arrayContaining([...tables, 'run.json']));
  const charts = ['win-rates', 'game-length', 'damage-per-attack', 'damage-per-game'];
  expect(readdirSync('results/arcade/charts')).toEqual(
    expect.arrayContaining(charts.flatMap((name) => ['vl.json', 'svg', 'png'].map((kind) => `${name}.${kind}`))),
  );
});

test('--json prints the rows alone, and --quiet nothing', async () => {
  const args = ['run', fixture('pig'), '--games', 3000, '--no-report', '--set', 'headStart=50'];
  const { winRates } = JSON.parse((await evenkeel(...args, '--json')).stdout);
  expect(winRates[0].win_rate).toBeLessThan(0.3);
  expect(String(winRates[0].wins)).toBe(readCsv('results/pig/win-rates.csv')[0].wins);
  expect(await evenkeel(...args, '--quiet')).toMatchObject({ code: 0, stdout: '', stderr: '' });
});

test.each([
  ['game: arcade\ngmaes: 5', [], /^e.yaml:2:1: .*"games"/],
  ['game: arcde', [], /^e.yaml:1:1: .*"arcade"/],
  ['game: arcade\nparams:\n  slises: 2', [], /^e.yaml:3:3: .*"slices"/],
  ['game: arcade\nagents:\n  gren: random', [], /^e.yaml:3:3: .*"green"/],
  ['game: arcade\nagents: gredy', [], /^e.yaml:2:1: .*"greedy"/],
  ['game: arcade\nparams:\n  green: [tnak]', [], /^e.yaml:3:11: .*"tank"/],
  ['game: arcade', ['--set', 'slices=99'], /^--set slices=99: .*not 99/],
  ['game: arcade', ['--workers', '0'], /--workers/],
  ['game: arcade', ['--game', '5'], /--games/],
])('%j %j exits 2 with its place and cause, and writes nothing', async (text, flags, message) => {
  write({ 'e.yaml': text });
  const { code, stdout, stderr } = await evenkeel('run', 'e.yaml', ...flags);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync('.')).toEqual(['e.yaml']);
});

describe('replay', () => {
  test.each([
    ['arcade', 'balanced'],
    [fixture('connect-four'), 'mcts:20'],
  ])('shows the very games that were counted, of %s', async (game, agent) => {
    await evenkeel('run', game, '--games', 40, '--agents', agent, '--no-report', '--games-csv', '--out', 'out');
    for (const { game: number, winners, length } of readCsv('out/games.csv').slice(-2)) {
      const { stdout } = await evenkeel('replay', 'out', '--game', number);
      expect(stdout.trim().split('\n').at(-1)).toMatch(new RegExp(`^${winners} won .*after ${length} steps`));
    }
  });

  test('refuses a game that was not played, and keeps to the run’s rules when they have changed since', async () => {
    copyFileSync(fixture('pig'), 'pig.ts');
    await evenkeel('run', './pig.ts', '--games', 5, '--no-report');
    expect(await evenkeel('replay', 'results/pig', '--game', 5)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('0 to 4'),
    });
    const { stdout } = await evenkeel('replay', 'results/pig', '--game', 0);
    write({ 'pig.ts': readFileSync('pig.ts', 'utf8').replace('>= 20', '>= 2') });
    expect(await evenkeel('replay', 'results/pig', '--game', 0)).toMatchObject({
      code: 0,
      stdout,
      stderr: expect.stringContaining('pig.ts'),
    });
  });
});

test('games lists the games, and shows where each rule of one comes from', async () => {
  expect((await evenkeel('games')).stdout).toContain('arcade');
  const { stdout } = await evenkeel('games', 'arcade');
  expect(stdout).toMatch(/slices.*interpreted/);
  expect(stdout).toMatch(/tank\.maxDamage.*invented/);
});
