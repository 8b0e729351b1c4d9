import { mean, sampleStandardDeviation, sum } from 'simple-statistics';
import { expect, test } from 'vitest';
import { gameWith, inEmptyFolder, write } from '../input/folder.ts';
import { fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

inEmptyFolder();

const rowOf = (rows, wanted) => rows.find((row) => Object.entries(wanted).every(([key, value]) => row[key] === value));

test('the tables agree with a count of games.csv, whose five results stay apart', async () => {
  const experiment = {
    game: fixture('darts'),
    games: 3000,
    agents: 'random',
    maxSteps: 9,
    params: { throws: 0.1, endless: 0.1 },
  };
  const { winRates, endings, metrics, run } = await runHere(experiment, { out: 'out', report: false, gamesCsv: true });
  const games = readCsv('out/games.csv');
  const count = (key, value) => games.filter((game) => game[key] === value).length;

  const counted = {
    games: 3000,
    wins: count('winners', 'left'),
    losses: count('winners', 'right'),
    draws: count('result', 'draw'),
    capped: count('result', 'capped'),
    errors: count('result', 'error'),
  };
  expect(Math.min(...Object.values(counted))).toBeGreaterThan(0);
  expect(winRates[0]).toMatchObject({ ...counted, win_rate: counted.wins / 3000 });
  for (const { reason, games } of endings) expect(games).toBe(count('reason', reason));
  expect(sum(endings.map((row) => row.games))).toBe(3000);

  const points = games.filter((game) => game.result !== 'error').map((game) => Number(game['metric.points']));
  const row = rowOf(metrics, { metric: 'points', side: '', subject: '', per: 'game' });
  expect(row.n).toBe(points.length);
  expect(row.mean).toBeCloseTo(mean(points), 8);
  expect(row.sd).toBeCloseTo(sampleStandardDeviation(points), 8);
  expect(run.warnings.join('\n')).toMatch(/threw an error[\s\S]*count as capped/);
});

test.each([
  ['win([0, 2])', ['wins', 'losses', 'wins']],
  ['draw()', ['draws', 'draws', 'draws']],
  ['draw([1, 2])', ['losses', 'draws', 'draws']],
  ['defeat()', ['losses', 'losses', 'losses']],
])('%s counts as %j', async (outcome, columns) => {
  write({
    'game.ts': gameWith(
      `sides: () => ['a', 'b', 'c'], outcome: () => ${outcome},`,
      "import { defeat, draw } from 'evenkeel';",
    ),
  });
  const { winRates } = await runHere({ game: './game.ts', games: 7 });
  for (const [side, column] of columns.entries()) {
    expect(winRates[side]).toMatchObject({ wins: 0, losses: 0, draws: 0, [column]: 7 });
  }
});

test('a game that emits nothing counts as 0 per game, and as no event', async () => {
  const setup =
    'setup({ dice, emit }) { if (dice.chance(0.25)) { emit.hit(2, 0); emit.hit(4, 1, "axe"); } return {}; }';
  write({ 'game.ts': gameWith(`metrics: { hit: metric() }, ${setup},`) });
  const { metrics, distributions } = await runHere({ game: './game.ts', games: 400 });
  const all = { metric: 'hit', side: '', subject: '' };
  const hits = rowOf(distributions, { ...all, per: 'game', value: 6 }).count;
  expect(rowOf(distributions, { ...all, per: 'game', value: 0 })).toMatchObject({ count: 400 - hits, at_least: 1 });
  expect(rowOf(metrics, { ...all, per: 'event' })).toMatchObject({ n: 2 * hits, mean: 3, min: 2, max: 4 });
  expect(rowOf(metrics, { metric: 'hit', side: 'b', subject: 'axe', per: 'game' })).toMatchObject({
    n: 400,
    mean: hits / 100,
  });
});

test('the interval per event covers the truth 95% of the time when the events of a game are all alike', async () => {
  const setup =
    'setup({ dice, emit }) { const face = dice.roll(6); for (let n = dice.roll(20); n > 0; n--) emit.hit(face); return {}; }';
  write({ 'game.ts': gameWith(`metrics: { hit: metric() }, ${setup},`) });
  let covered = 0;
  for (let seed = 0; seed < 300; seed++) {
    const { metrics } = await runHere({ game: './game.ts', games: 100, seed });
    const { ci_low, ci_high } = rowOf(metrics, { metric: 'hit', per: 'event' });
    covered += ci_low <= 3.5 && ci_high >= 3.5;
  }
  expect(covered / 300).toBeGreaterThan(0.91);
  expect(covered / 300).toBeLessThan(0.985);
});

test('games of one action have a length of exactly 1, which is no share', async () => {
  const { metrics } = await runHere({ game: fixture('wager') });
  expect(metrics.at(-1)).toMatchObject({ metric: 'length', mean: 1, ci_low: 1, ci_high: 1 });
});
