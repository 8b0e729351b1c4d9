import { expect, test } from 'vitest';
import { playBatch } from '../../src/play/play-batch.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { runLoaded } from '../../src/run/run.ts';
import { variantsOf, WAGER } from '../studies/wagers.ts';

const SEEDS = Number(process.env.COVERAGE_SEEDS ?? 400);
const SLOW = { timeout: 1500 * SEEDS };
/** Three standard errors of a share near 95%. */
const LUCK = 3 * Math.sqrt((0.05 * 0.95) / SEEDS);
const pool = { capacity: 1, play: (batch) => playBatch(batch), close: async () => {} };

/** The share of seeds that pass, of those that `passes` answers for. It may play the seed again with other settings. */
async function shareOfSeeds({ params, measure, ...keys }, passes) {
  const loaded = await loadExperiment({ game: WAGER, ...keys, compare: { variants: variantsOf(params), measure } });
  const answers = [];
  for (let seed = 0; seed < SEEDS; seed++) {
    const play = async (settings = {}) => {
      const experiment = { ...loaded.experiment, seed: String(seed), ...settings };
      return (await runLoaded({ ...loaded, experiment }, { pool })).results;
    };
    answers.push(await passes(await play(), play));
  }
  const share = answers.filter(Boolean).length / answers.filter((answer) => answer !== undefined).length;
  if (process.env.COVERAGE_SEEDS) console.log(expect.getState().currentTestName, share);
  return share;
}

const covers =
  (truth) =>
  ({ comparison }) =>
    comparison.every(({ ci_low, ci_high }) => ci_low <= truth && truth <= ci_high);
const callsOneDifferent = ({ comparison }) => comparison.some(({ verdict }) => ['higher', 'lower'].includes(verdict));
const changed = { edge: 0.6, drawn: 0.2, faces: 8, cup: 1 };

test.each([
  ['a win rate on shared dice', { params: { a: {}, b: { edge: 0.6 } } }, 0.1],
  ['a win rate on dice of its own', { params: { a: {}, b: changed }, measure: { side: 'north' } }, 0.1],
  ['a score with draws', { params: { a: {}, b: changed } }, 0.2],
  ['a lead', { params: { a: {}, b: changed }, measure: { side: 'north', minus: 'south' } }, 0.4],
  ['a metric', { params: { a: {}, b: changed }, measure: { metric: 'prize' } }, 1],
  ['a win rate stopped by precision', { params: { a: {}, b: { edge: 0.6 } }, games: 100_000, precision: 0.025 }, 0.1],
])('the interval covers the difference in %s about 95 times in 100', SLOW, async (_name, experiment, truth) => {
  expect(Math.abs((await shareOfSeeds({ games: 300, ...experiment }, covers(truth))) - 0.95)).toBeLessThan(LUCK);
});

test('it covers a difference that shows in one pair of 1,000', SLOW, async () => {
  expect(await shareOfSeeds({ games: 1000, params: { a: {}, b: { edge: 0.501 } } }, covers(0.001))).toBeGreaterThan(
    0.95,
  );
});

// Each has dice of its own: on shared dice, identical variants never differ at all.
const identical = (count) => Object.fromEntries(Array.from({ length: count }, (_, cup) => [`cup ${cup}`, { cup }]));

test.each([
  ['two', { params: identical(2) }],
  ['ten', { params: identical(10) }],
  ['ten, on a metric', { params: identical(10), measure: { metric: 'prize' } }],
  ['ten, with precision', { params: identical(10), games: 100_000, precision: 0.1 }],
])('of identical variants (%s), one is called different at most 5 times in 100', SLOW, async (_name, experiment) => {
  expect(await shareOfSeeds({ games: 200, ...experiment }, callsOneDifferent)).toBeLessThan(0.05 + LUCK);
});

test.each([
  ['on the margin, on shared dice', { games: 50, params: { a: {}, b: { edge: 0.52 } } }],
  ['of 8 points, on dice of its own', { games: 200, params: { a: {}, b: { edge: 0.58, cup: 1 } } }],
])('for a difference %s, the games said to be needed mostly give a verdict', SLOW, async (_name, experiment) => {
  const isSettled = async ({ run }, again) => {
    const [{ gamesNeeded }] = run.study.contrasts;
    if (gamesNeeded === undefined) return undefined;
    return (await again({ games: gamesNeeded })).comparison[0].verdict !== 'undecided';
  };
  expect(await shareOfSeeds(experiment, isSettled)).toBeGreaterThan(0.75);
});
