import { expect, test } from 'vitest';
import { refusal } from '../input/folder.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { studyView } from '../support/studies.ts';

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
  expect((await tuned(dial('gentle', {}, { games: 500 }))).status).toBe('undetermined');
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

test('does not say that no whole number hits the target on the strength of one unlucky confirmation', async () => {
  // Pig's first player wins 0.5082 at 5, and these 750 fresh games give 0.536.
  const row = await tuned({ game: fixture('pig'), games: 3000, tune: { param: 'headStart', from: 0, to: 20 } });
  expect(row.confirmed_low).toBeGreaterThan(0.5);
  expect(row).toMatchObject({ value: 5, status: 'found' });
  expectCovers(row, 6.5, 6);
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

test('gives the lowest of two crossings, and warns of the other', async () => {
  const { tuning, run } = await runHere(dial('hump'));
  expectCovers(tuning[0], 3.7, 0.3);
  expect(run.warnings.join()).toContain('passes its target 2 times');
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
