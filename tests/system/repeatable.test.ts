import { expect, test } from 'vitest';
import { runExperiment } from '../../src/index.ts';
import { inEmptyFolder } from '../input/folder.ts';
import { csvTexts, fixture, readCsv } from '../support/command.ts';

inEmptyFolder();

async function csvOf(experiment, workers) {
  const out = `on-${workers}`;
  await runExperiment(experiment, { workers, out, report: false, gamesCsv: true });
  return csvTexts(out);
}

test.each([
  ['scripted players', { game: 'arcade', games: 600 }],
  ['mcts', { game: fixture('connect-four'), games: 150, agents: 'mcts:30' }],
  ['fractional metrics', { game: fixture('darts'), games: 20_000, agents: 'random' }],
  [
    'failed and endless games',
    { game: fixture('darts'), agents: 'random', maxSteps: 50, params: { throws: 0.1, endless: 0.1 } },
  ],
  ['precision and a cross-check', { game: fixture('pig'), games: 1e6, precision: 0.02, crossCheck: ['random'] }],
])('CSV is the same bytes on 1, 2 and 5 workers, with %s', async (_, experiment) => {
  const alone = await csvOf(experiment, 1);
  expect(Object.keys(alone)).toContain('games.csv');
  expect(await csvOf(experiment, 2)).toEqual(alone);
  expect(await csvOf(experiment, 5)).toEqual(alone);
});

test('seeds 1, 2 and 11 share no game, and no game of a run repeats another', async () => {
  const prints = [];
  for (const seed of [1, 2, 11]) {
    const experiment = { game: fixture('darts'), games: 3000, agents: 'random', seed };
    await runExperiment(experiment, { workers: 1, out: 'out', report: false, gamesCsv: true });
    prints.push(...readCsv('out/games.csv').map((row) => row['metric.print']));
  }
  expect(new Set(prints).size).toBe(9000);
});

test('a longer run begins with the games of a shorter one', async () => {
  const experiment = { game: fixture('pig'), games: 100 };
  const short = await csvOf(experiment, 1);
  const long = await csvOf({ ...experiment, games: 250 }, 2);
  expect(long['games.csv'].startsWith(short['games.csv'])).toBe(true);
});
