import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { playBatch } from '../../src/play/play-batch.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { runLoaded } from '../../src/run/run.ts';
import { spreadOf } from '../../src/run/trained-players.ts';
import { inEmptyFolder } from '../input/folder.ts';
import { csvTexts, evenkeel, fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { csvFiles, printed, studyCharts } from '../support/studies.ts';

inEmptyFolder();

const [stake, nim, tug] = ['stake', 'nim', 'tug'].map(fixture);

function saved(results, name) {
  writeFileSync(name, csvFiles(results).find(({ path }) => path === 'player.json').content);
  return resolve(name);
}

describe('training knobs', () => {
  test('finds the best value, says so, and writes a player that plays it', async () => {
    const results = await runHere({ game: stake, games: 12_000, train: {} });
    const { names } = results.run.study.player.knobs;
    expect(Math.abs(names - 20)).toBeLessThanOrEqual(5);
    const last = results.training.at(-1);
    expect(Math.abs(last.score - (0.5 + (25 - Math.abs(names - 20)) / 120))).toBeLessThan(0.045);
    expect(printed(results)).toContain(`changing names from 45 to ${names}`);
    expect(studyCharts(results)[0].spec.data.values).toHaveLength(results.training.length);
    const { experiment, warnings } = await loadExperiment({ game: stake, agents: saved(results, 'namer.json') });
    expect([experiment.base.agents[1].with, warnings]).toEqual([{ names }, []]);
  });

  test('gives each side its own value, and trains a side that plays alone', async () => {
    const params = { low: 10, high: 55 };
    const results = await runHere({ game: stake, params, games: 20_000, train: { bySide: true } });
    const { experiment } = await loadExperiment({ game: stake, params, agents: saved(results, 'sides.json') });
    const [low, high] = experiment.base.agents.map((agent) => agent.with.names);
    expect(Math.max(Math.abs(low - 10), Math.abs(high - 55))).toBeLessThanOrEqual(8);
    const alone = await runHere({ game: stake, params: { sides: 1 }, games: 8000, train: {} });
    expect(Math.abs(alone.run.study.player.knobs.names - 20)).toBeLessThanOrEqual(6);
    expect(alone.training[0].opponent).toBe('the game');
  });

  test('turns a switch, leaves a fixed knob alone, and keeps values that it cannot better', async () => {
    const results = await runHere({ game: nim, games: 1000, train: { against: 'perfect' } });
    expect(results.run.study.player.knobs).toMatchObject({ counts: true, idle: 3 });
    const again = await runHere({
      game: nim,
      games: 500,
      train: { agent: saved(results, 'counter.json'), against: 'perfect' },
    });
    expect(printed(again)).toContain('No better knobs were found for counter');
  });
});

describe('trained players', () => {
  test('adapt to each variant, so that a change which only suits the script shows no effect', async () => {
    const variants = { today: {}, moved: { params: { low: 45 } } };
    const crossCheck = [{ use: 'trained', games: 5000 }];
    const results = await runHere({ game: stake, games: 2000, compare: { variants }, crossCheck });
    expect(results.comparison[0].ci_low).toBeGreaterThan(0.17);
    const [adapted] = results.repeats[0].comparison;
    expect(Math.abs(adapted.difference)).toBeLessThan(0.08);
    expect(printed(results)).toMatch(/depend on who plays.*4 independent trainings/);
  });

  test('widen an interval by how much they differ', async () => {
    // So few games leave each training at another value.
    const results = await runHere({ game: stake, games: 20_000, agents: [{ use: 'trained', games: 100 }, 'namer'] });
    const { players } = results.run.variants[0].agents[0].trained;
    const chances = players.map((player) => 0.5 + (25 - Math.abs(player.with.names - 20)) / 120);
    const mean = chances.reduce((sum, chance) => sum + chance) / 4;
    const deviation = Math.sqrt(chances.reduce((sum, chance) => sum + (chance - mean) ** 2, 0) / 3);
    const [{ win_rate, ci_low, ci_high }] = results.winRates;
    expect(deviation).toBeGreaterThan(0.02);
    expect(Math.abs(win_rate - mean)).toBeLessThan(0.012);
    expect((ci_high - ci_low) / 2 / ((3.182 * deviation) / 2)).toBeCloseTo(1, 0);
  });

  test("give Student's interval over the trainings, and never a narrower one than the dice", () => {
    const group = (mean) => ({ count: 1000, mean, variance: 1 });
    const variance = (3996 + 20_000) / 3999;
    const reach = 1.96 * Math.sqrt((variance * spreadOf([-3, -1, 1, 3].map(group))) / 4000);
    expect(reach).toBeCloseTo((3.1824 * Math.sqrt(20 / 3)) / 2, 2);
    expect(spreadOf([1, 1, 1, 1].map(group))).toBe(1);
  });
});

/** One attempt, whose workers answer out of order. It is interrupted after `batches`. */
async function attempt(experiment, out, capacity, batches = Infinity) {
  const controller = new AbortController();
  let count = 0;
  let last = Promise.resolve();
  async function play(batch) {
    const index = count++;
    if (index >= batches) controller.abort();
    last = last.then(() => playBatch(JSON.parse(JSON.stringify(batch))));
    const result = JSON.parse(JSON.stringify(await last));
    if (capacity > 1 && index % 3 === 0) await new Promise(setImmediate);
    return result;
  }
  const progress = [];
  const pool = { capacity, play, close: () => last };
  const options = { out, pool, signal: controller.signal, report: false, onProgress: (now) => progress.push(now) };
  const { stop } = await runLoaded(await loadExperiment(experiment), options);
  return { isComplete: stop === undefined, count, progress };
}

test.each([
  ['knobs', { game: stake, games: 600, train: {} }],
  ['a learner', { game: tug, games: 300, train: { agent: 'learner' } }],
  ['trained players', { game: stake, games: 200, agents: { use: 'trained', games: 200 } }],
])('%s: three workers, often interrupted, write the same bytes as one', async (_, experiment) => {
  const whole = await attempt(experiment, 'whole', 1);
  const attempts = [];
  while (!attempts.at(-1)?.isComplete && attempts.length < 12) {
    attempts.push(await attempt(experiment, 'broken', 3, whole.count / 3));
  }
  expect([attempts.length > 2, attempts.at(-1).isComplete]).toEqual([true, true]);
  expect(attempts.at(-1).progress.at(-1).done).toBe(whole.progress.at(-1).done);
  expect(csvTexts('broken')).toEqual(csvTexts('whole'));
  for (const file of ['run.json', ...(experiment.train ? ['player.json'] : [])]) {
    expect(readFileSync(`broken/${file}`, 'utf8')).toBe(readFileSync(`whole/${file}`, 'utf8'));
  }
});

test('a game that throws stops its training, and says where', async () => {
  writeFileSync('broken.ts', readFileSync(tug, 'utf8').replace('emit.pull(', 'emit.missing('));
  await expect(runHere({ game: './broken.ts', train: {} })).rejects.toThrow(/in training: .*missing.*broken\.ts:\d+/);
});

test('training meets the armies that are drawn at random', async () => {
  const params = { east: { random: { points: 200 } }, west: { random: { points: 200 } } };
  const { training } = await runHere({ game: tug, games: 200, params, train: { against: 'wild' } });
  // With no armies the slope would decide every game, and the seats would share the wins exactly.
  expect(training.map(({ score }) => score).some((score) => score !== 0.5)).toBe(true);
});

test('the template cards is sound, and its learner is reported and replayed', async () => {
  await evenkeel('init', '.', '--template', 'cards');
  expect((await evenkeel('check', 'balance.yaml')).code).toBe(0);
  expect((await evenkeel('run', 'train.yaml', '--games', '1500', '--workers', '2')).code).toBe(0);
  expect(Number(readCsv('results/train/training.csv').at(-1).ci_low)).toBeGreaterThan(0.9);
  expect(readFileSync('results/train/report.md', 'utf8')).toContain('buy manor');
  const replay = await evenkeel('replay', 'results/train', '--game', '0', '--variant', 'after training');
  expect([replay.code, replay.stdout.includes('trained learner')]).toEqual([0, true]);
});
