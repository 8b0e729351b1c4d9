import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { csvFiles, printed } from '../support/studies.ts';

const [stake, nim, coin] = ['stake', 'nim', 'coin'].map(fixture);
const folder = mkdtempSync(join(tmpdir(), 'evenkeel-train-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(results, name, edit = (text) => text) {
  const file = join(folder, name);
  writeFileSync(file, edit(csvFiles(results).find(({ path }) => path === 'player.json').content));
  return file;
}
const refusal = (experiment) =>
  loadExperiment(experiment).then(
    () => 'accepted',
    (error) => error.message,
  );
const firstWins = ({ winRates }) => winRates[0].win_rate;

describe('knobs in an experiment', () => {
  test('are set by with, and by a path that wins over it', async () => {
    const agents = { use: 'namer', with: { names: 7 } };
    const { experiment } = await loadExperiment({ game: stake, agents, params: { 'agents.high.names': '9' } });
    expect(experiment.base.agents.map((agent) => agent.with)).toEqual([{ names: 7 }, { names: 9 }]);
  });

  test('can be swept and tuned', async () => {
    const swept = await runHere({ game: stake, games: 1500, sweep: { params: { 'agents.low.names': [20, 60] } } });
    const [near, far] = swept.winRates.filter(({ side }) => side === 'low');
    expect(near.agent).toBe('namer (names 20)');
    expect(Math.abs(near.win_rate - (0.5 + 25 / 120))).toBeLessThan(0.045);
    expect(Math.abs(far.win_rate - (0.5 - 15 / 120))).toBeLessThan(0.045);
    const tune = { param: 'agents.low.names', from: 20, target: 0.6 };
    const [row] = (await runHere({ game: stake, games: 10_000, tune })).tuning;
    expect(Math.abs(row.value - 33)).toBeLessThanOrEqual(4);
  });

  test.each([
    [{ agents: { use: 'namer', with: { name: 3 } } }, /agents\.with\.name: Unknown knob of namer: "name".*names/],
    [
      { agents: { low: { with: { names: 61 } } } },
      /agents\.low\.with\.names: names must be a whole number from 0 to 60/,
    ],
    [{ agents: { use: 'random', with: { names: 3 } } }, /"random" has no knobs/],
    [{ params: { 'agents.middle.names': 3 } }, /Unknown side "middle"/],
    [{ sweep: { params: { 'agents.low.names': [70] } } }, /from 0 to 60, not 70/],
    [{ sweep: { params: { 'agents.low.names': [7] } }, crossCheck: 'random' }, /crossCheck: .*has no knobs/],
    [{ agents: 'learner' }, /cannot play until it is trained/],
    [{ agents: { use: 'namer', games: 500 } }, /games goes only with "use: trained"/],
    [{ train: {}, crossCheck: 'random' }, /the same games would be played again/],
    [{ train: { agent: 'random' } }, /"random" has no knobs to train/],
    [{ params: { sides: 1 }, train: { against: 'random' } }, /nobody to play against/],
  ])('%j is refused', async (keys, message) => {
    expect(await refusal({ game: stake, ...keys })).toMatch(message);
  });
});

describe('the learner', () => {
  let results;
  beforeAll(async () => {
    results = await runHere({ game: nim, games: 4000, train: { agent: 'learner' } });
  });

  test('wins nearly every game of Nim that can be won, alone and as the guide of search', async () => {
    const file = saved(results, 'learner.json');
    const best = firstWins(await runHere({ game: nim, games: 100, agents: 'perfect' }));
    for (const agent of [file, { use: 'mcts:12', guide: file }]) {
      expect(firstWins(await runHere({ game: nim, games: 100, agents: [agent, 'perfect'] }))).toBeGreaterThan(
        best - 0.05,
      );
    }
  });

  test('is refused if its file is damaged, newer or for another game', async () => {
    const refusalOf = (edit, game = nim) => refusal({ game, agents: saved(results, 'edited.json', edit) });
    expect(await refusalOf((text) => text.slice(0, -500))).toMatch(/edited\.json is damaged.*not whole JSON/);
    expect(await refusalOf((text) => text.replace('"weights":"', '"weights":"AAAA'))).toMatch(/checksum/);
    expect(await refusalOf(() => '[]')).toMatch(/is no player's file/);
    expect(await refusalOf((text) => text.replace('"format": 1', '"format": 2'))).toMatch(/newer evenkeel/);
    expect(await refusalOf(undefined, stake)).toMatch(/for the game "nim", so it cannot play "stake"/);
  });

  test('warns when the rules have changed', async () => {
    const agents = saved(results, 'learner.json');
    expect((await loadExperiment({ game: nim, agents, params: { heap: 20 } })).warnings[0]).toMatch(
      /game's parameters/,
    );
    const game = join(folder, 'nim.ts');
    writeFileSync(game, readFileSync(nim, 'utf8').replace('[1, 2, 3]', '[1, 2]'));
    expect((await loadExperiment({ game, agents })).warnings[0]).toMatch(/rules have changed.*game's code/);
  });
});

describe('a hidden coin', () => {
  test('is learned when it lies open', async () => {
    const agents = { use: 'trained', games: 200 };
    expect(firstWins(await runHere({ game: coin, games: 200, params: { coin: 'open' }, agents }))).toBe(1);
  });

  test.each(['hidden', 'future'])('is called half the time when it is %s, and the learner says so', async (kind) => {
    const experiment = { game: coin, games: 1000, params: { coin: kind } };
    // Trained where the coin could be seen, so it would use any glimpse of it.
    const file = saved(await runHere({ ...experiment, games: 300, params: { coin: 'open' }, train: {} }), 'coin.json');
    for (const agents of [file, { use: 'mcts:8', guide: file }, { use: 'trained', games: 100 }]) {
      const results = await runHere({ ...experiment, agents });
      expect(Math.abs(firstWins(results) - 0.5)).toBeLessThan(0.06);
      if (agents.use === 'trained') expect(results.run.warnings.join()).toContain('has not beaten random play');
    }
    const blind = await runHere({ ...experiment, games: 200, train: {} });
    expect(printed(blind)).toContain('The learner has not beaten random play after 200 games');
    const { warnings } = await loadExperiment({ ...experiment, agents: saved(blind, 'blind.json') });
    expect(warnings.join()).toContain('has not beaten random play');
  });
});

test("a spoiler's seat is left out of the score, so that an even one is a half", async () => {
  const game = join(folder, 'spoiled.ts');
  const sides = "() => ['low', 'high', { name: 'storm', spoiler: true }]";
  writeFileSync(game, `import stake from ${JSON.stringify(stake)};\nexport default { ...stake, sides: ${sides} };`);
  const { run } = await runHere({ game, games: 8000, train: { agent: 'namer' } });
  expect(run.study.before.score.value).toBeCloseTo(0.5, 1);
});
