import { expect, test } from 'vitest';
import study from '../../src/studies/tune/index.ts';
import { refusal } from '../input/folder.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { csvFiles, studyCharts, studyView } from '../support/studies.ts';

const dial = (shape, tune = {}, more = {}) => ({
  game: fixture('dial'),
  games: 4000,
  params: { shape },
  tune: { param: 'x', ...tune },
  ...more,
});
const tuned = async (experiment) => (await runHere(experiment)).tuning[0];

function expectCovers({ ci_low, ci_high }, truth, widest) {
  expect(ci_low).toBeLessThanOrEqual(truth);
  expect(ci_high).toBeGreaterThanOrEqual(truth);
  expect(ci_high - ci_low).toBeLessThanOrEqual(widest);
}

test("Pig's fair head start is 6 or 7: the first player wins 0.5029 and 0.4972", async () => {
  const row = await tuned({ game: fixture('pig'), games: 200_000, tune: { param: 'headStart', from: 0, to: 20 } });
  expect([6, 7]).toContain(row.value);
  expectCovers(row, 6.5, 3);
  expect([row.ci_low, row.ci_high].every(Number.isInteger)).toBe(true);
});

test.each([
  ['logistic', {}, 3.7, 0.3],
  ['shelves', {}, 3.7, 0.3],
  ['logistic', { target: 0.9 }, 3.7 + Math.log(9), 1],
  ['logistic', { from: 3.7 }, 3.7, 0.3],
  ['flat', { measure: { metric: 'noisy' }, target: 13.69 }, 3.7, 0.2],
  ['flat', { measure: { metric: 'exact' }, target: Math.PI }, Math.PI / 2, 0.001],
])('finds a fraction on a %s response, given %j', async (shape, tune, truth, widest) => {
  const row = await tuned(dial(shape, tune));
  expect(row.status).toBe('found');
  expectCovers(row, truth, widest);
});

test('on a gentle slope, too few games leave it undetermined and more find it', async () => {
  let undetermined = 0;
  for (let seed = 0; seed < 10; seed++)
    undetermined += (await tuned(dial('gentle', {}, { games: 500, seed }))).value === null;
  expect(undetermined).toBeGreaterThan(5);
  expectCovers(await tuned(dial('gentle', {}, { games: 40_000 })), 3.7, 1.5);
});

test('spends its budget exactly, mostly near the crossing, and never plays a game number twice', async () => {
  const { run } = await runHere(dial('logistic'));
  const ranges = run.variants.flatMap(({ played }) => played).sort(([a], [b]) => a - b);
  expect(ranges.every(([from], index) => index === 0 || from >= ranges[index - 1][1])).toBe(true);
  expect(run.study).toMatchObject({ searchGames: 4000, freshGames: 1000 });
  const near = run.study.probes.filter(({ x }) => Math.abs(x - 3.7) < 1);
  expect(near.reduce((sum, { games }) => sum + games, 0)).toBeGreaterThan(2400);
});

test('found always comes with a confirmation that holds the target, and a miss sends the search on', async () => {
  let searchedOn = 0;
  for (let seed = 0; seed < 25; seed++) {
    const { tuning, run } = await runHere(dial('logistic', {}, { games: 250, seed }));
    const [{ status, confirmed_low, confirmed_high }] = tuning;
    expect(status === 'found').toBe(confirmed_low <= 0.5 && 0.5 <= confirmed_high);
    expect(run.variants.filter(({ detailed }) => detailed)).toHaveLength(1);
    searchedOn += run.study.searchGames > 250;
  }
  expect(searchedOn).toBeGreaterThan(0);
});

test('says nearest when the measure jumps over its target', async () => {
  const step = await tuned(dial('step'));
  expect(step.status).toBe('nearest');
  expectCovers(step, 3.7, 0.1);
  const whole = { ...dial('logistic', { param: 'notches' }), params: { x: 0 } };
  const { tuning, run } = await runHere(whole);
  expect(tuning[0]).toMatchObject({ value: 4, ci_low: 3, ci_high: 4, status: 'nearest' });
  expect(run.warnings.join()).toContain('refuses notches at "7"');
});

test.each([
  [
    'short',
    { status: 'unreachable', value: expect.closeTo(10, -0.3), ci_low: null, confirmed: expect.closeTo(0.4, 1) },
  ],
  ['always', { status: 'unreachable', confirmed: 1 }],
  ['flat', { status: 'undetermined', value: null, confirmed: null }],
])('makes up no value for a %s response', async (shape, row) => {
  expect(await tuned(dial(shape))).toMatchObject(row);
});

test.each([
  [5, 3.7, 7.7],
  [10, 7.7, 3.7],
])('of two crossings it confirms the one nearest to %d, and gives the other', async (x, nearest, other) => {
  const results = await runHere({ ...dial('hump'), params: { shape: 'hump', x } });
  expectCovers(results.tuning[0], nearest, 0.4);
  const [{ low, high }] = results.run.study.others;
  expectCovers({ ci_low: low, ci_high: high }, other, 0.8);
  expect(results.run.warnings.join()).toContain('passes its target 2 times');
  expect(studyView(results).answer.detail).toContain('also passed near');
});

test('looks between the first values for a narrow peak, and claims no more than it tried', async () => {
  const peak = await tuned(dial('spike'));
  expect(Math.abs(peak.value - 4.5)).toBeLessThan(0.35);
  expect(peak.status).not.toBe('unreachable');
  const { headline, detail } = studyView(await runHere(dial('short'))).answer;
  expect(headline).toMatch(/^None of the values tried/);
  expect(detail).toMatch(/at most 0.[23]\d* apart/);
});

test('says to keep a value that is right, calls it by its description, and advises no change', async () => {
  const [right, wrong] = [await runHere(dial('logistic', {}, { params: { x: 3.7 } })), await runHere(dial('logistic'))];
  expect(studyView(right).answer.headline).toBe(
    "Keep it: at 3.7, the dial's setting (x) already brings first's score to a fair share (50%)",
  );
  expect(study.advises(right.run.study, right)).toEqual([]);
  expect(study.advises(wrong.run.study, wrong)).toEqual([{ path: 'x', from: 5, to: expect.closeTo(3.7, 0.5) }]);
});

const lottery = (params, tune = {}, more = {}) => ({
  game: fixture('lottery'),
  games: 3000,
  seed: 2,
  maxSteps: 3,
  params: { edge: 0.9, ...params },
  tune: { param: 'edge', ...tune },
  ...more,
});

test.each([
  [{ sides: 4 }, {}, 0.25, 0.25],
  [{ sides: 4, play: 'teams' }, {}, 0.5, 0.5],
  [{ sides: 3, play: 'teams' }, {}, 0.5, 0.5],
  [{ sides: 4, play: 'together' }, {}, 0.5, 0.5],
  [{ sides: 4, tied: 0.4 }, { measure: { side: 'a' } }, 0.15, 0.25],
  [{ stalls: 0.3, throws: 0.1 }, {}, 0.5, 0.5],
])('with no target, %j %j aims at %d', async (params, tune, target, edge) => {
  const results = await runHere(lottery(params, tune));
  expect(results.tuning[0]).toMatchObject({ status: 'found', target: expect.closeTo(target, 1.5) });
  expectCovers(results.tuning[0], edge, 0.15);
  const { headline, detail } = studyView(results).answer;
  expect(headline.includes("the party's score to 50%")).toBe(params.play === 'together');
  expect(detail.includes('Only games that ended')).toBe('stalls' in params);
});

test.each([0, 0.0005])('a metric that comes with a chance of %d is not tuned', async (jackpot) => {
  const results = await runHere(lottery({ jackpot }, { measure: { metric: 'gold' }, target: 0.5 }));
  expect(results.tuning[0].status).toBe('undetermined');
  expect(studyView(results).answer.detail).toContain('too seldom');
});

test('warns when the answer works by pricing a card out of the game', async () => {
  const warningsAt = async (target) =>
    (await runHere({ game: fixture('shop'), games: 2000, tune: { param: 'cost', target } })).run.warnings.join();
  expect(await warningsAt(0.51)).toMatch(/use of "buy" collapses: from about 0\.[6-9]\d? a game today to 0/);
  expect(await warningsAt(0.7)).not.toContain('collapses');
});

const table = (tune, more = {}) => ({ game: fixture('table'), games: 12_000, tune, ...more });
const bonuses = (from, to) => Object.fromEntries(['b', 'c', 'd'].map((side) => [`${side}.bonus`, { from, to }]));
const score = (side, target) => ({ measure: { score: side }, target });

test('finds the bonuses that make four seats fair', async () => {
  const results = await runHere(table({ params: bonuses(0, 10), goals: 'fair' }));
  for (const [index, row] of results.tuning.entries()) expectCovers(row, [2, 4, 7][index], 2);
  expect(results.goals.map(({ measure, target, met }) => [measure, target, met])).toEqual(
    [...'abcd'].map((side) => [`${side}'s score`, 0.25, true]),
  );
  expect(studyView(results).answer.headline).toMatch(/^Set b.bonus to .* to give every side a fair share$/);
  const file = csvFiles(results).find(({ path }) => path === 'goals.csv');
  expect(file.content).toContain('measure,target,confirmed,confirmed_low,confirmed_high,met');
  expect(studyCharts(results)).toHaveLength(1);
});

test("of many solutions it takes the nearest to today's, and leaves alone a number that does nothing", async () => {
  const params = { 'a.bonus': { from: -10, to: 10 }, ...bonuses(-10, 10), idle: {} };
  const { tuning } = await runHere(table({ params, goals: 'fair' }, { games: 30_000 }));
  // The seats are fair at 0, 2, 4 and 7 plus any constant. Today all are 0, so the nearest has a mean of 0.
  for (const [index, truth] of [-3.25, -1.25, 0.75, 3.75].entries()) expectCovers(tuning[index], truth, 3);
  expect(tuning[4]).toMatchObject({ value: 3, ci_low: null });
});

test('tunes whole numbers together, and keeps them when they are right', async () => {
  const tune = { params: { 'b.coins': {}, 'c.coins': {}, 'd.coins': {} }, goals: 'fair' };
  expect((await runHere(table(tune))).tuning.map(({ value }) => value)).toEqual([2, 4, 7]);
  const kept = await runHere(table(tune, { params: { 'b.coins': 2, 'c.coins': 4, 'd.coins': 7 } }));
  expect(studyView(kept).answer.headline).toMatch(/^Keep it/);
});

test('meets a rate and a metric with no luck in it', async () => {
  const goals = [score('a', '50%'), { measure: { metric: 'paid' }, target: 6 }];
  const params = { 'a.bonus': { from: 0, to: 10 }, 'b.bonus': { from: 0, to: 10 } };
  const { tuning } = await runHere(table({ params, goals }, { params: { sides: 2 } }));
  expect(tuning[0].status).toBe('found');
  for (const [index, truth] of [2, 4].entries()) expectCovers(tuning[index], truth, 0.6);
});

test('goals that cannot all be met give the nearest values, and say which are missed', async () => {
  const short = await runHere(table({ params: bonuses(0, 4.5), goals: 'fair' }));
  expect(short.tuning[2]).toMatchObject({ value: 4.5, status: 'unreachable' });
  expect(short.goals[3].met).toBe(false);
  expect(studyView(short).answer.headline).toMatch(/^No values were found .* misses .*d's score$/);
  const torn = await runHere(table({ param: 'a.bonus', goals: [score('a', 0.3), score('a', 0.7)] }));
  expect(torn.goals).toMatchObject([{ met: false, confirmed: expect.closeTo(0.5, 1) }, { met: false }]);
});

test.each([1, 5, 40])('%i games for several numbers give a sane answer', async (games) => {
  const results = await runHere(table({ params: bonuses(0, 10) }, { games }));
  expect(results.tuning[0].status).toBe('undetermined');
  expect(JSON.stringify(studyView(results))).not.toMatch(/NaN|null|undefined/);
});

test.each([
  [{}, /tune.param is missing/],
  [{ params: {} }, /from 1 to 12 numbers/],
  [{ param: 'idle', params: { idle: {} } }, /both params and param/],
  [{ params: { idles: {} } }, /"idle"/],
  [{ params: { idle: { from: 5, to: 2 } } }, /idle.to must be more than/],
  [{ params: { sides: {} } }, /changes the sides/],
  [{ param: 'idle', goals: 'fair', target: 0.5 }, /both goals and target/],
  [{ param: 'idle', goals: 'even' }, /must be fair, or a list/],
  [{ param: 'idle', goals: [{ score: 'a' }] }, /Unknown key.*"score"/],
  [{ param: 'idle', goals: [score('a', 25)] }, /goals\[0\].target must be a fraction/],
])('%j is refused', async (tune, message) => {
  expect(await refusal(runHere(table(tune)))).toEqual([expect.stringMatching(message)]);
});

test.each([1, 2, 20])('%i games give a sane answer', async (games) => {
  const results = await runHere(dial('gentle', {}, { games }));
  expect(results.tuning[0].status).toBe('undetermined');
  expect(JSON.stringify(studyView(results))).not.toMatch(/NaN|null|undefined/);
});

test('with precision it stops early, and expect tests the confirmation', async () => {
  const tests = [{ side: 'first', between: [0.4, 0.6] }];
  const { tuning, run } = await runHere(dial('logistic', {}, { games: 1e6, precision: 0.02, expect: tests }));
  expect(tuning[0].confirmed_high - tuning[0].confirmed_low).toBeLessThanOrEqual(0.04);
  expect(run.study.searchGames).toBeLessThan(20_000);
  expect(run.expectations).toMatchObject([{ variant: expect.stringContaining('confirmation'), status: 'met' }]);
});

test('a cross-check flags a value that depends on who plays', async () => {
  const tune = { param: 'headStart', target: 0.3 };
  const { crossCheck } = await runHere({ game: fixture('pig'), games: 6000, tune, crossCheck: ['random'] });
  expect(crossCheck).toMatchObject([{ agent: 'random', conclusion: 'tuned headStart', changed: true }]);
});

test.each([
  [{ param: 'notchs' }, /"notches"/],
  [{ param: 'shape' }, /Only a number/],
  [{ from: 4, to: 4 }, /more than tune.from/],
  [{ to: 11 }, /tune.to must be .* 10, not 11/],
  [{ param: 'notches', from: 0.5 }, /whole number/],
  [{ param: 'notches', to: 7 }, /seventh notch/],
  [{ target: 50 }, /0.5 or 50%/],
  [{ measure: { metric: 'noisy' } }, /tune.target is missing/],
])('%j is refused', async (tune, message) => {
  expect(await refusal(runHere(dial('flat', tune)))).toEqual([expect.stringMatching(message)]);
});
