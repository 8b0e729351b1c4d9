import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { playBatch } from '../../src/play/play-batch.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { runLoaded } from '../../src/run/run.ts';
import { inEmptyFolder, write } from '../input/folder.ts';
import { csvTexts, fixture } from '../support/command.ts';

inEmptyFolder();

/** How many games were really played. */
async function played(experiment, out, options = {}) {
  let games = 0;
  async function play(batch) {
    const result = await playBatch(batch);
    for (const tally of result.jobResults.flatMap(({ tallies }) => tallies)) games += tally.counts.games;
    return result;
  }
  await runLoaded(await loadExperiment(experiment), {
    out,
    report: false,
    pool: { capacity: 1, play, close: async () => {} },
    ...options,
  });
  return games;
}

async function askAgain(first, second, between = () => {}) {
  const experiment = (keys) => ({ game: fixture('tug'), games: 100, ...keys });
  await played(experiment(first), 'out');
  between();
  const games = await played(experiment(second), 'out');
  await played(experiment(second), 'fresh');
  expect(csvTexts('out')).toEqual(csvTexts('fresh'));
  return games;
}

const compare = (...slopes) => ({
  compare: { variants: Object.fromEntries(slopes.map((slope, at) => [`v${at}`, { params: { slope } }])) },
});
const sweep = (...slope) => ({ sweep: { params: { slope } } });

test.each([
  ['more games of a plain run', {}, { games: 150 }, 50],
  ['more games of a comparison', compare(0, 1, 2), { ...compare(0, 1, 2), games: 150 }, 150],
  ['more games of a sweep', sweep(0, 1), { ...sweep(0, 1), games: 150 }, 100],
  ['another value in a sweep', sweep(0, 1, 2), sweep(0, 3, 2), 100],
  ['one variant changed, which needs the baseline beside it', compare(0, 1, 2, 3), compare(0, 1, 5, 3), 200],
  ['that, and more games', compare(0, 1, 2, 3), { ...compare(0, 1, 5, 3), games: 150 }, 400],
  ['the baseline changed', compare(0, 1, 2), compare(4, 1, 2), 300],
  ['fewer games', {}, { games: 60 }, 60],
  ['another seed', {}, { seed: 2 }, 100],
  ['another agent', {}, { agents: 'steady' }, 100],
  ['another measure', {}, { expect: [{ side: 'east', between: [0, 1] }] }, 100],
])('%s: only what is new is played, and the bytes are those of a fresh run', async (_name, first, second, games) => {
  expect(await askAgain(first, second)).toBe(games);
});

test("an edit to one variant's sheet leaves the others alone", async () => {
  const sheet = (strength) => `name,strength\nox,${strength}`;
  write({ 'a.csv': sheet(2), 'b.csv': sheet(3) });
  const keys = { sweep: { params: { pullers: ['a.csv', 'b.csv'] } } };
  expect(await askAgain(keys, keys, () => write({ 'b.csv': sheet(4) }))).toBe(100);
});

test.each([
  ['its code changes', '', () => write({ 'game.ts': readFileSync('game.ts', 'utf8').replace('/ 7;', '/ 8;') })],
  ['it may read rules from elsewhere', 'export const level = process.env.LEVEL;', () => {}],
  [
    'the stored tallies are damaged',
    '',
    () => writeFileSync('out/.tallies', readFileSync('out/.tallies').subarray(0, 200)),
  ],
])('all is played again when %s', async (_name, code, between) => {
  write({ 'game.ts': readFileSync(fixture('tug'), 'utf8') + code });
  expect(await askAgain({ game: 'game.ts' }, { game: 'game.ts' }, between)).toBe(100);
});
