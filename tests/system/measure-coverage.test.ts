// Over many seeds, an interval must hold the exact answer as often as it claims, or be withheld.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

/** `trial` gives [low, high, truth] for each interval of one seed. */
async function coverage(name, seeds, trial) {
  const all = [];
  for (let seed = 0; seed < seeds; seed++) all.push(...(await trial(seed)));
  const given = all.filter(([low]) => low !== null);
  const held = given.filter(([low, high, truth]) => low <= truth + 1e-12 && truth - 1e-12 <= high).length;
  console.info(`${name}: ${held} of ${given.length} held, ${all.length - given.length} withheld`);
  return held / given.length;
}

const lottery = (seed, games, params, keys) =>
  runHere({ game: fixture('lottery'), seed, games, maxSteps: 2, params, ...keys });

test.each([
  ['fixed', 1, 0.95],
  ['fixed', 5, 0.95],
  ['fixed', 20, 0.94],
  ['varied', 5, 0.9],
  ['varied', 20, 0.93],
  ['on top', 5, 0.94],
])('a %s jackpot that comes about %i times', async (prize, times, least) => {
  const truth = (1000 * times) / 200 + (prize === 'on top' ? 3.5 : 0);
  const held = await coverage(`${prize} jackpot, ${times} times`, 400, async (seed) => {
    const { metrics } = await lottery(seed, 200, { prize, jackpot: times / 200 });
    const { ci_low, ci_high } = metrics.find(({ metric, per }) => metric === 'gold' && per === 'game');
    return [[ci_low, ci_high, truth]];
  });
  expect(held).toBeGreaterThanOrEqual(least);
});

const tables = fc.record({
  sides: fc.integer({ min: 1, max: 6 }),
  play: fc.constantFrom('alone', 'teams', 'together'),
  edge: fc.constantFrom(0.1, 0.3, 0.5, 0.8),
  tied: fc.constantFrom(0, 0.2, 0.9),
  stalls: fc.constantFrom(0, 0.3),
  throws: fc.constantFrom(0, 0.1),
});
const SHAPES = fc.sample(tables, { seed: 1, numRuns: 400 });
const scoreIn = ({ sides, edge, tied }) => tied / Math.max(2, sides) + (1 - tied) * edge;

test('a score, at any shape of table and with games that do not end', async () => {
  const held = await coverage('scores', SHAPES.length, async (seed) => {
    const { run } = await lottery(seed, 200, SHAPES[seed], { expect: [{ score: 'a', between: [0, 1] }] });
    return [[run.expectations[0].low, run.expectations[0].high, scoreIn(SHAPES[seed])]];
  });
  expect(held).toBeGreaterThan(0.93);
});

const perShot = ({ edge }) => (2 * (3 * edge * 0.5 + (1 - edge) * 0.25)) / (3 * edge + 1 - edge);
const winsGivenHit = ({ edge, tied }) => ((1 - tied) * edge) / (edge + (1 - edge) / 2);

test.each([
  ['score', { score: 'a' }, scoreIn],
  ['mean for each event', { metric: 'hit', per: 'event' }, perShot],
  ['win rate given an event', { side: 'a', given: { metric: 'hit' } }, winsGivenHit],
])('the difference in a %s, with dice shared or not', async (name, measure, truthOf) => {
  const held = await coverage(`difference in ${name}`, 300, async (seed) => {
    const params = SHAPES[seed];
    const other = { edge: params.edge + 0.15, cup: seed % 2 };
    const {
      comparison: [row],
    } = await lottery(seed, 200, params, { compare: { variants: { a: {}, b: { params: other } }, measure } });
    return [[row.ci_low, row.ci_high, truthOf({ ...params, ...other }) - truthOf(params)]];
  });
  expect(held).toBeGreaterThan(0.92);
});

test('curves by round, and the leader after round 1', async () => {
  const runs = [];
  for (let seed = 0; seed < 300; seed++) runs.push(await runHere({ game: fixture('hurdles'), seed, games: 150 }));
  const curves = await coverage('by round', 300, (seed) =>
    runs[seed].byRound.filter(({ side }) => side === 'a').map((row) => [row.ci_low, row.ci_high, row.round / 2]),
  );
  const leader = await coverage('leader', 300, (seed) => [
    [runs[seed].leaders[0].ci_low, runs[seed].leaders[0].ci_high, chanceOfHolding()],
  ]);
  for (const held of [curves, leader]) expect(held).toBeGreaterThan(0.92);
});

function chanceOfHolding() {
  const holds = (lead, rounds) =>
    rounds.length === 0
      ? Number(lead > 0)
      : [-1, 0, 0, 1].reduce((sum, swing) => sum + holds(lead + swing * rounds[0], rounds.slice(1)) / 4, 0);
  return (holds(1, [2, 3]) + holds(1, [2, 3, 4])) / 2;
}

test('impact: all the intervals of a method hold together, with 2 to 4 sides', async () => {
  const missed = { denied: 0, early: 0, observed: 0 };
  const seeds = 200;
  for (let seed = 0; seed < seeds; seed++) {
    const sides = 2 + (seed % 3);
    const worth = 0.4 * (1 - 1 / sides);
    const truths = {
      'denied buy hag': 0.15,
      'denied buy crown': 0,
      'early hag': 0.2,
      'observed hag': 0.3,
      'observed crown': 0.4,
    };
    const impact = { metric: 'bought', early: 1, deny: ['buy hag', 'buy crown'] };
    const results = await runHere({ game: fixture('bazaar'), seed, games: 300, params: { sides }, impact });
    const wrong = results.impact.filter(({ method, subject, ci_low, ci_high }) => {
      const truth = worth * truths[`${method} ${subject}`];
      return !(ci_low <= truth && truth <= ci_high);
    });
    for (const method of new Set(wrong.map((row) => row.method))) missed[method]++;
  }
  console.info(`impact, misses in ${seeds}:`, missed);
  for (const count of Object.values(missed)) expect(count / seeds).toBeLessThan(0.09);
});

test('across: the average of three settings, and false alarms that they differ', async () => {
  let alarms = 0;
  const held = await coverage('across', 300, async (seed) => {
    const keys = {
      across: { params: { jackpot: [0, 0.1, 0.2] } },
      compare: { variants: { a: {}, b: { params: { edge: 0.65 } } } },
    };
    const { average, differs } = (await lottery(seed, 150, {}, keys)).run.study.pooled[0];
    alarms += Number(differs);
    return [[average.low, average.high, 0.15]];
  });
  console.info(`across: ${alarms} false alarms in 300`);
  expect(held).toBeGreaterThan(0.92);
  expect(alarms / 300).toBeLessThan(0.08);
});
