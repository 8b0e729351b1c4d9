import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scenesOf } from '../../src/findings/recording.ts';
import { highlightsOf } from '../../src/replay/highlights.ts';
import { markdownOf } from '../../src/report/markdown.ts';
import { reportOf } from '../../src/report/sections/index.ts';
import { omissionsOf } from '../../src/report/viewer/words.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { republish } from '../../src/run/publish.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

const rope = { game: fixture('rope'), games: 60 };
const root = mkdtempSync(join(tmpdir(), 'evenkeel-highlights-'));

afterAll(() => rmSync(root, { recursive: true, force: true }));

async function review(experiment, options = { workers: 1 }) {
  const results = await runHere(experiment);
  const highlights = await highlightsOf(await loadExperiment(experiment), results, options);
  const pick = (reason) => highlights.games.find(({ reasons }) => reasons.includes(reason))?.recording;
  return { results, highlights, pick, text: () => markdownOf(reportOf({ ...results, highlights })) };
}

describe('a fair walk to 5', () => {
  const experiment = { ...rope, games: 4000 };
  let walk;

  beforeAll(async () => {
    walk = await review(experiment);
  });

  // By gambler's ruin: from 1, the knot reaches −1 before 5 with chance 2/3, so the changes average 2. A win by way of
  // −2 has chance 5/7 × 3/10, which is 3/7 of that side's wins.
  test.each([
    ['changed', 2 / 3],
    ['changes', 2],
    ['comebacks', 3 / 7],
  ])('%s has an interval that holds the exact figure', (name, truth) => {
    const { low, high } = walk.highlights.leads[0][name];
    expect(low).toBeLessThan(truth);
    expect(high).toBeGreaterThan(truth);
    expect(high - low).toBeLessThan(0.3 * truth);
  });

  test('nobody leads at the set-up, and whoever leads before the last pull wins', () => {
    const [{ held, teams }] = walk.highlights.leads;
    expect(held[0]).toMatchObject({ of: 0, value: null });
    expect(held[10]).toMatchObject({ count: 400, of: 400 });
    expect(teams[0].prospects[0].value).toBe(0.5);
  });

  test('the games worth watching are what they are called', () => {
    const { min, median, max } = walk.results.metrics.find(({ metric }) => metric === 'length');
    expect(['shortest', 'typical', 'longest'].map((reason) => walk.pick(reason).length)).toEqual([min, median, max]);
    const comeback = walk.pick('comeback');
    const places = scenesOf(comeback).map(({ pieces }) => pieces[0].x);
    expect(places).toContain(comeback.sharers[0] === 0 ? 1 : 9);
    expect(places.at(-1)).toBe(comeback.sharers[0] === 0 ? 10 : 0);
  });

  test('is the same on any number of threads', async () => {
    const again = await highlightsOf(await loadExperiment(experiment), walk.results, { workers: 2 });
    expect(JSON.stringify(again)).toBe(JSON.stringify(walk.highlights));
  });

  test('an interruption ends the review, which then gives nothing', async () => {
    const loaded = await loadExperiment(experiment);
    const interruption = new AbortController();
    const reviewing = highlightsOf(loaded, walk.results, { workers: 1, signal: interruption.signal });
    interruption.abort();
    expect(await reviewing).toBeUndefined();
  });
});

test('of many variants, four are sampled from end to end', async () => {
  const { highlights } = await review({ ...rope, sweep: { params: { reach: { from: 1, to: 10 } } } });
  expect(
    highlights.games
      .map(({ recording }) => recording.variant)
      .filter((name, index, all) => all.indexOf(name) === index),
  ).toEqual(['reach=1', 'reach=4', 'reach=7', 'reach=10']);
});

test('a very long game keeps its start and its end, and says so', async () => {
  const { pick } = await review({ ...rope, games: 1, maxSteps: 3000, params: { reach: 1000 } });
  const recording = pick('longest');
  expect(recording).toMatchObject({ result: 'capped', length: 3000 });
  expect(recording.steps).toHaveLength(1000);
  expect(scenesOf(recording).at(-1).status).toEqual(['<b>3000 pulls']);
  expect(omissionsOf(recording)).toEqual(['This game is too long to show whole: steps 750 to 2,750 are left out.']);
});

test('a fault in one extra costs only what that extra shows', async () => {
  const faults = ['scene throws', 'scene gives nonsense', 'scene moves the knot', 'describe throws'];
  const variants = Object.fromEntries(faults.map((fault) => [fault, { params: { fault } }]));
  const { highlights } = await review({ ...rope, compare: { variants } });
  const recordings = faults.map(
    (fault) => highlights.games.find(({ recording }) => recording.variant === fault).recording,
  );
  expect(recordings.map((recording) => recording.faults.join())).toEqual([
    expect.stringMatching(/^At step 3 of game \d+, scene threw at \S*rope.ts:\d+:\d+: frayed$/),
    expect.stringContaining('scene gave what cannot be drawn (pieces.0.x'),
    expect.stringContaining('scene seems to change the state'),
    expect.stringContaining('describe threw'),
  ]);
  expect(recordings.map((recording) => scenesOf(recording).length > 0)).toEqual([false, false, false, true]);
  expect(recordings.map(({ steps }) => steps[1].text.startsWith('pulls from 0'))).toEqual([true, true, true, false]);
  expect(new Set(recordings.map(({ result, length }) => `${result} ${length}`)).size).toBe(1);
  expect(highlights.leads).toHaveLength(4);
});

test('an evaluator that gives nonsense yields no figures, and the report says why', async () => {
  const { highlights, pick, text } = await review({ ...rope, params: { fault: 'evaluate gives NaN' } });
  expect(highlights.leads).toEqual([]);
  expect(scenesOf(pick('typical')).length).toBeGreaterThan(5);
  expect(text()).toContain('At step 0 of game 0, evaluate gave NaN, and not a number from 0 to 1.');
});

test('an evaluator that changes the game yields no figures, and the games shown are the true ones', async () => {
  const sound = await review(rope);
  const { highlights, pick } = await review({ ...rope, params: { fault: 'evaluate moves the knot' } });
  expect(highlights).toMatchObject({
    leads: [],
    faults: [expect.stringContaining('evaluate seems to change the state')],
  });
  expect(pick('longest').length).toBe(sound.pick('longest').length);
});

test('too few games yield no lead, and the report says why', async () => {
  const { highlights, text } = await review({ ...rope, games: 20 });
  expect(highlights.leads).toEqual([]);
  expect(text()).toContain('The lead is left out. It takes 50 finished games');
});

test('a game that threw is recorded up to the action that threw', async () => {
  const { pick, text } = await review({ ...rope, games: 2, params: { fault: 'apply throws' } });
  expect(pick('failed')).toMatchObject({
    game: 0,
    result: 'error',
    length: 4,
    faults: [],
    error: { message: 'frayed' },
  });
  expect(scenesOf(pick('failed')).at(-1).status).toEqual(['<b>3 pulls']);
  expect(text()).toMatch(/Games 0 and 1 threw at .*frayed/);
});

test('a run with no report records nothing, and a report made later says so', async () => {
  const out = join(root, 'bare');
  await runHere(rope, { out, report: false });
  expect(JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'))).not.toHaveProperty('highlights');
  await republish(out);
  expect(readFileSync(join(out, 'report.md'), 'utf8')).toContain('were not recorded, because the run made no report');
});
