import { describe, expect, test } from 'vitest';
import { inEmptyFolder, refusal, write } from '../input/folder.ts';
import { evenkeel, fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { printed } from '../support/studies.ts';
import { variantsOf } from './wagers.ts';

inEmptyFolder();

const risk = { game: fixture('risk'), games: 2000 };
const ATTACKER_WINS = 15 / 36;

describe('precision', () => {
  test('stops soon after the interval is tight enough, and the interval still covers the truth', async () => {
    let covered = 0;
    for (let seed = 0; seed < 200; seed++) {
      const [{ games, ci_low, ci_high }] = (await runHere({ ...risk, games: 1e6, precision: 0.04, seed })).winRates;
      expect(ci_high - ci_low).toBeLessThanOrEqual(0.08);
      expect(games).toBeLessThan(750);
      covered += ci_low <= ATTACKER_WINS && ATTACKER_WINS <= ci_high;
    }
    expect(covered).toBeGreaterThan(180);
  });

  test('says how many games it would take when the ceiling comes first', async () => {
    const { winRates, run } = await runHere({ ...risk, precision: 0.01 });
    expect(winRates[0].games).toBe(2000);
    expect(run.warnings).toEqual([expect.stringMatching(/±0.022. Set games to about 9,[6-9]00/)]);
  });

  test('does not guess that from a handful of games', async () => {
    const { run } = await runHere({ ...risk, games: 4, precision: 0.01 });
    expect(run.warnings[0]).toContain('So few games do not show how many');
  });
});

describe('expect', () => {
  test.each([
    [[0.3, 0.5], 0, /^$/],
    [[0.3, 0.43], 0, /Too close to call/],
    [[0.45, 0.55], 1, /Not met: attacker's win rate/],
  ])('between %j exits %i', async (between, exit, warning) => {
    write({ 'e.json': JSON.stringify({ ...risk, games: 3000, expect: [{ side: 'attacker', between }] }) });
    const { code, stderr } = await evenkeel('run', 'e.json', '--no-report', '--quiet');
    expect(code).toBe(exit);
    expect(stderr).toMatch(warning);
    expect(readCsv('results/e/win-rates.csv')).toHaveLength(2);
  });

  test('reads every kind of measure', async () => {
    const measures = [{ score: 'first' }, { side: 'first', minus: 'second' }, { ending: 'draw' }, { metric: 'length' }];
    const tests = measures.map((measure) => ({ ...measure, between: [0, 1] }));
    const { run, winRates, metrics } = await runHere({ game: fixture('tic-tac-toe'), agents: 'random', expect: tests });
    const { wins, losses, draws } = winRates[0];
    const values = [(wins + draws / 2) / 1000, (wins - losses) / 1000, draws / 1000, metrics.at(-1).mean];
    expect(run.expectations.map(({ value }) => value)).toEqual(values);
    expect(run.expectations.map(({ status }) => status)).toEqual(['met', 'met', 'met', 'unmet']);
  });

  test('gives a metric of 0s and 1s the interval that metrics.csv does', async () => {
    write({
      'rare.js': `import { defineGame, metric, win } from 'evenkeel';
        export default defineGame({
          name: 'rare', metrics: { jackpot: metric('Seldom') }, sides: () => ['a', 'b'],
          setup({ dice, emit }) { if (dice.chance(0.002)) emit.jackpot(1); return {}; },
          actor: () => 0, actions: () => ['wait'], apply() {}, outcome: () => win(0),
        });`,
    });
    const { run, metrics } = await runHere({ game: './rare.js', expect: [{ metric: 'jackpot', between: [0, 0.1] }] });
    const row = metrics.find(({ metric, per }) => metric === 'jackpot' && per === 'game');
    const [{ low, high, status }] = run.expectations;
    expect(low).toBeCloseTo(row.ci_low, 12);
    expect(high).toBeCloseTo(row.ci_high, 12);
    expect(status).toBe('met');
  });

  test('does not let a misspelt ending pass in silence', async () => {
    const { run } = await runHere({
      game: fixture('darts'),
      agents: 'random',
      expect: [{ ending: 'levl', between: [0, 0.1] }],
    });
    expect(run.warnings).toContain('No game ended by "levl". Did you mean "level"?');
  });
});

describe('crossCheck', () => {
  const coin = { game: fixture('coin'), games: 500, agents: 'random', crossCheck: ['mcts:20'] };

  test('flags a conclusion that changes, and keeps the tables and games of each agent', async () => {
    const { run } = await runHere({ ...coin, params: { coin: 'open' } }, { out: 'out', report: false });
    expect(readCsv('out/cross-check.csv')[0]).toMatchObject({ agent: 'mcts:20', value: '1', changed: 'true' });
    expect(run.warnings[0]).toMatch(/depends on who plays: with mcts:20/);
    expect(readCsv('out/cross-check/mcts-20/win-rates.csv')[0]).toMatchObject({ agent: 'mcts:20', wins: '500' });
    expect((await evenkeel('replay', 'out/cross-check/mcts-20', '--game', 3)).stdout).toContain(
      'caller (played by “mcts:20”)',
    );
  });

  test('seldom flags one that only luck has moved', async () => {
    let flagged = 0;
    for (let seed = 0; seed < 100; seed++) {
      const { crossCheck } = await runHere({ ...coin, games: 200, crossCheck: ['greedy'], seed });
      flagged += crossCheck.some((row) => row.changed);
    }
    expect(flagged).toBeLessThanOrEqual(7);
  });

  test('gives a difference of rates in points', async () => {
    const compare = { variants: variantsOf({ never: { edge: 0 }, always: { edge: 1 } }) };
    const results = await runHere({ game: fixture('wager'), compare, crossCheck: ['random'] });
    expect(printed(results)).toContain('random +100.0 points (+99.4 to +100.0) higher');
  });

  test('calls no side ahead where the answer above it is undecided', async () => {
    const results = await runHere({ game: fixture('wager'), games: 4, params: { edge: 1 }, crossCheck: ['random'] });
    expect(printed(results)).toContain('Undecided: no side is clearly ahead after 4 games');
    expect(results.run.conclusions.map(({ verdict }) => verdict)).toEqual(['undecided', 'undecided']);
  });

  test('with forbid alone, keeps the agents of the experiment', async () => {
    const { repeats } = await runHere({ ...coin, crossCheck: [{ forbid: 'heads' }] });
    expect(repeats.map(({ agent }) => agent)).toEqual(['random without heads']);
  });
});

test.each([
  [{ precision: 0 }, /precision must be more than 0/],
  [{ precision: 2 }, /Write 2% or 0.02/],
  [{ expect: { side: 'attacker' } }, /a list of tests/],
  [{ expect: [{ side: 'atacker', between: [0, 1] }] }, /"attacker"/],
  [{ expect: [{ side: 'attacker' }] }, /between is missing/],
  [{ expect: [{ side: 'attacker', between: [0.6, 0.4] }] }, /lower end/],
  [{ expect: [{ side: 'attacker', between: [45, 55] }] }, /Write 45% or 0.45/],
  [{ crossCheck: ['gredy'] }, /"greedy"/],
  [{ crossCheck: ['random', 'random'] }, /twice/],
  [{ agents: 'random', crossCheck: ['random'] }, /the same games/],
])('%j is refused', async (keys, message) => {
  expect(await refusal(runHere({ ...risk, ...keys }))).toEqual([expect.stringMatching(message)]);
});
