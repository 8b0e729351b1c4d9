import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HANDICAPS } from '../fixtures/table.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

const SEEDS = 100;
const holds = (low, truth, high) => low !== null && low <= truth && truth <= high;
const dial = (shape, seed, tune = {}) => ({
  game: fixture('dial'),
  games: 3000,
  seed,
  params: { shape },
  tune: { param: 'x', ...tune },
});

/** Of the verdicts given, no more are wrong than 5% and the luck of this test explain. */
function expectHonest(name, verdicts, leastGiven) {
  const given = verdicts.filter((isRight) => isRight !== undefined);
  const right = given.filter(Boolean).length;
  console.info(`tune, ${name}: ${right} right of ${given.length} given, in ${verdicts.length}`);
  expect(given.length / verdicts.length).toBeGreaterThanOrEqual(leastGiven);
  expect(given.length - right).toBeLessThanOrEqual(0.05 * given.length + 2 * Math.sqrt(0.0475 * given.length));
}

/** `undefined` if it was withheld. The target is within reach at each of the `truths`. */
function verdictOf({ status, ci_low, ci_high, target, confirmed_low, confirmed_high }, ...truths) {
  if (status === 'found') expect(holds(confirmed_low, target, confirmed_high)).toBe(true);
  return status === 'undetermined' ? undefined : truths.some((truth) => holds(ci_low, truth, ci_high));
}

test.each([
  ['logistic', {}],
  ['bent', {}],
  ['shelves', {}],
  ['step', {}],
  ['flat', { measure: { metric: 'noisy' }, target: 3.7 ** 2 }],
])('on a %s response, the interval of tune holds the truth about 95 times in 100', async (shape, tune) => {
  const verdicts = [];
  for (let seed = 0; seed < SEEDS; seed++)
    verdicts.push(verdictOf((await runHere(dial(shape, seed, tune))).tuning[0], 3.7));
  expectHonest(shape, verdicts, 0.98);
});

test.each([
  ['hump', [3.7, 7.7]],
  ['spike', [4.5 - 0.3 * Math.sqrt(Math.LN2), 4.5 + 0.3 * Math.sqrt(Math.LN2)]],
])('on a %s, both crossings are given', async (shape, truths) => {
  const verdicts = [];
  let both = 0;
  for (let seed = 0; seed < 30; seed++) {
    const { tuning, run } = await runHere(dial(shape, seed));
    verdicts.push(verdictOf(tuning[0], ...truths));
    both += run.study.others.length === 1;
  }
  console.info(`tune, ${shape}: both in ${both} of 30`);
  expectHonest(shape, verdicts, 0.9);
  expect(both).toBeGreaterThanOrEqual(27);
});

const tables = fc.record({
  sides: fc.integer({ min: 1, max: 6 }),
  play: fc.constantFrom('alone', 'alone', 'teams', 'together'),
  tied: fc.constantFrom(0, 0, 0.3),
  stalls: fc.constantFrom(0, 0, 0.4),
  throws: fc.constantFrom(0, 0, 0, 0.02),
});

test('a fair share is right or withheld, whatever the sides, teams, ties and unfinished games', async () => {
  const verdicts = [];
  const cases = fc.tuple(tables, fc.constantFrom('score', 'side'), fc.constantFrom(100, 600, 2000));
  for (const [seed, [params, key, games]] of fc.sample(cases, { seed: 1, numRuns: 150 }).entries()) {
    const { sides, play, tied } = params;
    const tune = { param: 'edge', measure: { [key]: 'a' } };
    const { tuning } = await runHere({
      game: fixture('lottery'),
      games,
      seed,
      maxSteps: 2,
      params: { ...params, edge: 1 },
      tune,
    });
    const fromTies = key === 'score' ? tied / Math.max(2, sides) : 0;
    const hasRivals = sides > 1 && play !== 'together';
    verdicts.push(verdictOf(tuning[0], hasRivals ? 1 / (play === 'teams' ? 2 : sides) : (0.5 - fromTies) / (1 - tied)));
  }
  expectHonest('any table', verdicts, 0.8);
});

test('a rare metric is tuned rightly or not at all', async () => {
  const verdicts = [];
  const cases = fc.tuple(fc.constantFrom('fixed', 'varied'), fc.constantFrom(0.001, 0.01, 0.04));
  for (const [seed, [prize, chance]] of fc.sample(cases, { seed: 1, numRuns: 80 }).entries()) {
    const tune = { param: 'jackpot', from: 0, to: 3 * chance, measure: { metric: 'gold' }, target: 1000 * chance };
    verdicts.push(
      verdictOf(
        (await runHere({ game: fixture('lottery'), games: 3000, seed, params: { prize }, tune })).tuning[0],
        chance,
      ),
    );
  }
  expectHonest('a rare metric', verdicts, 0.2);
});

test('several numbers hold the bonuses that make any table fair', async () => {
  const verdicts = [];
  const statuses = {};
  for (const [seed, drawn] of fc.sample(tables, { seed: 2, numRuns: 100 }).entries()) {
    const sides = Math.max(2, drawn.sides);
    const params = Object.fromEntries(
      [...'bcdef'.slice(0, sides - 1)].map((side) => [`${side}.bonus`, { from: -2, to: 15 }]),
    );
    const { tuning } = await runHere({
      game: fixture('table'),
      games: 2000 * sides,
      seed,
      maxSteps: 2,
      params: {
        ...drawn,
        sides,
        play: 'alone',
        ...Object.fromEntries([...'abcdef'].map((side) => [`${side}.clan`, 'crow'])),
      },
      tune: { params, goals: 'fair' },
    });
    statuses[tuning[0].status] = (statuses[tuning[0].status] ?? 0) + 1;
    verdicts.push(...tuning.map((row, index) => verdictOf(row, HANDICAPS[index + 1])));
  }
  console.info(`tune, several numbers: ${JSON.stringify(statuses)}`);
  expectHonest('several numbers', verdicts, 0.95);
  expect(statuses.found).toBeGreaterThanOrEqual(90);
});
