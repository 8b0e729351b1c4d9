import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { fairnessOf } from '../../src/findings/fairness.ts';
import { answerOf } from '../../src/report/answer.ts';
import { metricFinding } from '../../src/report/metric-sentences.ts';
import { formatMean, formatRate } from '../../src/report/numbers.ts';
import { madeUpResults } from './made-up-results.ts';

const run = (shape) => madeUpResults({ metrics: [], games: 1000, ...shape });
const four = ['a', 'b', 'c', 'd'];

test.each([
  [0.5234, 0.4921, 0.5547, '52% (49–55%)'],
  [0.5234, 0.5136, 0.5332, '52.3% (51.4–53.3%)'],
  [0, 0, 0.1611, '0% (0–16%)'],
  [0.997, 0.97, 0.9996, '99.7% (97–99.96%)'],
])('the rate %s from %s to %s reads %s', (value, low, high, text) => {
  expect(formatRate({ value, low, high }).full).toBe(text);
});

test.each([
  [7.2345, 7.19, 7.279, '7.23 (7.19–7.28)'],
  [12345, 12011, 12679, '12,300 (12,000–12,700)'],
  [0.4, -1.6, 2.4, '0.4 (−1.6 to 2.4)'],
  [3, 3, 3, '3'],
  [0, 0, 24.3, '0 (0–24)'],
  [2.34567, null, null, '2.35'],
])('the mean %s from %s to %s reads %s', (value, low, high, text) => {
  expect(formatMean({ value, low, high }).full).toBe(text);
});

test.each([
  ['two sides', { wins: [600, 400] }, 0.5],
  ['draws', { wins: [500, 300], draws: 200 }, 0.4],
  ['four sides', { sides: four, wins: [400, 200, 200, 200] }, 0.25],
  ['two teams', { sides: four, wins: [600, 400, 600, 400], gamesWon: 1000 }, 0.5],
  ['two teams level on wins', { sides: four, wins: [500, 500, 500, 500], gamesWon: 1000 }, 0.5],
  ['one against three', { sides: four, wins: [700, 300, 300, 300], gamesWon: 1000 }, 0.5],
  ['shared victories', { sides: four, wins: [330, 310, 290, 270], gamesWon: 1000 }, 0.3],
  ['a spoiler', { sides: ['a', 'b', 'c'], spoilers: ['c'], wins: [500, 400, 100] }, 0.45],
  ['co-operation', { wins: [700, 700], gamesWon: 700 }, undefined],
  ['allies against a spoiler', { sides: four, spoilers: ['d'], wins: [700, 700, 700, 300], gamesWon: 1000 }, undefined],
  ['a solo game', { sides: ['a'], wins: [300] }, undefined],
  ['no wins', { wins: [0, 0] }, undefined],
])('the fair share with %s', (_, shape, fairShare) => {
  expect(fairnessOf(run(shape))[0].fairShare).toBe(fairShare);
});

test.each([
  [{ wins: [400, 600] }, 'orange wins more often than green: 60% to 40%'],
  [{ wins: [520, 480] }, 'Undecided: no side is clearly ahead after 1,000 games'],
  [{ games: 4, wins: [4, 0] }, 'Undecided: no side is clearly ahead after 4 games'],
  [{ wins: [3, 0], draws: 997 }, 'Undecided: no side is clearly ahead after 1,000 games'],
  [{ games: 10_000, wins: [5020, 4980] }, 'The sides are even, to within 2 points of a fair share'],
  [{ sides: four, wins: [280, 280, 280, 160] }, 'd wins less than a fair share: 16%'],
  [
    { sides: ['a', 'b', 'c'], wins: [7, 7, 993], gamesWon: 1000 },
    'c wins more often than the team of a and b: 99.3% to 0.7%',
  ],
  [{ wins: [700, 700], gamesWon: 700 }, 'The party won 70% of games'],
  [{ wins: [0, 0], capped: 1000 }, 'No side won in 1,000 games'],
  [
    { variants: ['x', 'y'], wins: (n) => [500 + 100 * n, 500 - 100 * n] },
    'green won from 50% to 60% of games across 2 variants',
  ],
  [{ games: 0 }, 'No game was finished'],
])('%j is answered with "%s"', (shape, headline) => {
  expect(answerOf(run(shape)).headline).toBe(headline);
});

test.each([2, 6])('a fair game of %i sides is called uneven in at most 5% of runs', (count) => {
  const random = seedrandom.alea('fair');
  const sides = Array.from({ length: count }, (_, seat) => `seat ${seat}`);
  let alarms = 0;
  for (let trial = 0; trial < 1000; trial++) {
    const wins = sides.map(() => 0);
    for (let game = 0; game < 120; game++) wins[Math.floor(random() * count)]++;
    if (/wins (more|less)/.test(answerOf(run({ sides, wins, games: 120 })).headline)) alarms++;
  }
  expect(alarms).toBeGreaterThan(0);
  expect(alarms).toBeLessThanOrEqual(50);
});

test('a side is said to deal more only when the intervals are apart', () => {
  const row = (side, mean) => ({ variant: 'base', side, n: 100, mean, ci_low: mean - 0.3, ci_high: mean + 0.3 });
  expect(metricFinding([row('a', 5), row('b', 5.7)], 'Damage')).toBe('Damage is higher for b: 5.7 to a’s 5.0');
  expect(metricFinding([row('a', 5), row('b', 5.5)], 'Damage')).toBe('Damage averages 5.0 for a and 5.5 for b');
  expect(metricFinding([row('a', 5)], 'Damage')).toBe('Damage averages 5.0 for a');
});

test('two win rates that add up to 1 are written so', () => {
  const written = (value) => Number.parseFloat(formatRate({ value, low: value - 0.03, high: value + 0.03 }).value);
  for (let wins = 50; wins <= 950; wins++) expect(written(wins / 1000) + written((1000 - wins) / 1000)).toBe(100);
});
