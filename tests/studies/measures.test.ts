import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { draw, scoreOf } from '../../src/engine/outcome.ts';
import { markdownOf } from '../../src/report/markdown.ts';
import { inEmptyFolder } from '../input/folder.ts';
import { fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { printed, wholeReport } from '../support/studies.ts';

const run = (params, keys = {}) => runHere({ game: fixture('lottery'), games: 2000, maxSteps: 3, params, ...keys });
const figureOf = async (params, measure) =>
  (await run(params, { expect: [{ ...measure, between: [0, 1] }] })).run.expectations[0];
const holds = ({ low, high }, truth) => expect([low < truth && truth < high, high - low < 0.2]).toEqual([true, true]);

describe('a tie', () => {
  test.each([
    [1, 1 / 2],
    [2, 1 / 2],
    [4, 1 / 4],
    [6, 1 / 6],
  ])('of all %i sides gives each %d', async (sides, score) => {
    expect((await figureOf({ sides, tied: 1 }, { score: 'a' })).value).toBeCloseTo(score, 12);
  });

  test('of some is shared by those alone', () => {
    expect([0, 1, 2, 3].map((side) => scoreOf(draw([0, 1, 3]), side, 4))).toEqual([1 / 3, 1 / 3, 0, 1 / 3]);
  });
});

test.each([{ stalls: 0.4 }, { throws: 0.2 }])(
  'games that do not end (%j) are not losses, and it is said',
  async (params) => {
    const { run: found } = await run(params, { expect: [{ side: 'a', between: [0, 1] }] });
    holds(found.expectations[0], 0.5);
    expect(found.warnings.join()).toContain('judged on the games that ended');
  },
);

test('a solo game says how those that ended went', async () => {
  expect(printed(await run({ sides: 1, edge: 1, stalls: 0.5 }))).toMatch(/Only [\d,]+ games ended, and 100% /);
});

describe('a rare metric', () => {
  test('that never came has no interval', async () => {
    const results = await run({});
    expect(results.metrics.filter(({ metric }) => metric === 'gold')).toMatchObject(
      Array(2).fill({ mean: 0, ci_low: null, ci_high: null }),
    );
    expect(printed(results)).toContain('never seen in 2,000 games');
  });

  test('that never came in either variant leaves them undecided', async () => {
    const variants = { never: {}, seldom: { params: { jackpot: 1e-7 } } };
    const results = await run({}, { compare: { variants, measure: { metric: 'gold' } } });
    expect(results.comparison[0].verdict).toBe('undecided');
    expect(printed(results)).toContain('never seen in 2,000 games of either variant');
  });
});

test('a metric of only some games is shown for an event, with the share of games that had it', async () => {
  const results = await run({ edge: 0.8 });
  expect(printed(results)).toMatch(/Games in which it came Per event a (79|80|81)% .* 12\.0\d? .* b (19|20|21)% /);
  expect(markdownOf(wholeReport(results))).not.toContain('turn-per-game');
});

describe('a co-operative game', () => {
  const party = { sides: 3, play: 'together', edge: 0.7 };

  test('speaks of the party', async () => {
    expect(printed(await run(party))).toMatch(/^The party won (69|70|71)% of games/);
  });

  test('is measured as one, whatever its sides are called', async () => {
    const results = await run(party, { sweep: { params: { names: ['abcdef', 'uvwxyz'] } } });
    for (const point of results.run.study.points) holds(point, 0.7);
    expect(printed(results)).toContain("the party's score");
    expect(markdownOf(wholeReport(results))).toMatch(/The party won [^\n]* across 2 variants/);
  });
});

describe('a measure', () => {
  test('for each event weighs a game by its events', async () => {
    // Three shots hit half the time, and a single one a quarter of the time.
    holds(await figureOf({}, { metric: 'hit', per: 'event' }), (2 * (3 * 0.5 + 0.25)) / 4);
  });

  test('given an event counts only those games', async () => {
    holds(await figureOf({}, { side: 'a', given: { metric: 'hit', side: 'a' } }), 2 / 3);
  });

  test.each([
    [{ metric: 'hit', per: 'shot' }, 'per must be game or event'],
    [{ side: 'a', per: 'event' }, 'cannot have both side and per'],
    [{ side: 'a', given: { metric: 'hti' } }, 'Did you mean "hit"?'],
    [{ side: 'a', given: 'hit' }, 'given must be a map such as'],
  ])('%j is refused', async (measure, message) => {
    await expect(figureOf({}, measure)).rejects.toThrow(message);
  });
});

describe('round by round', () => {
  inEmptyFolder();
  const hurdles = (params, options) => runHere({ game: fixture('hurdles'), games: 4000, params }, options);

  /** By trying every way that the hurdles can fall. */
  function leaderWins(round) {
    let [led, won] = [0, 0];
    for (const rounds of [3, 4].filter((count) => count >= round)) {
      for (let jumps = 0; jumps < 256; jumps++) {
        const leadAfter = (last) =>
          [1, 2, 3, 4]
            .slice(0, last)
            .reduce((sum, r) => sum + r * (((jumps >> (r - 1)) & 1) - ((jumps >> (r + 3)) & 1)), 0);
        led += Number(leadAfter(round) !== 0);
        won += Number(leadAfter(round) * leadAfter(rounds) > 0);
      }
    }
    return won / led;
  }

  test.each([1, 2])('with teams of %i, the leader wins as often as counting says', async (team) => {
    const { leaders } = await hurdles({ team });
    expect(leaders.map(({ round }) => round)).toEqual([1, 2, 3, 4]);
    for (const row of leaders) expect(Math.abs(row.leader_wins - leaderWins(row.round))).toBeLessThan(0.035);
  });

  test('an event belongs to the round in which its action began, over the games that reach it', async () => {
    const { byRound, pointsByRound } = await hurdles({});
    const rows = byRound.filter(({ side }) => side === 'b');
    for (const { round, n, mean } of rows) {
      expect(n / 4000).toBeCloseTo(round === 4 ? 0.5 : 1, 1);
      expect(mean / round).toBeCloseTo(0.5, 1);
    }
    const [winners, losers] = pointsByRound.filter(({ round }) => round === 3);
    expect([rows.length, winners.of, losers.of]).toEqual([4, 'winners', 'losers']);
    expect(winners.mean + losers.mean).toBeCloseTo(6, 0);
    expect(winners.ci_low).toBeGreaterThan(losers.ci_high);
  });

  test('a faulty round costs the curves, and not the games', async () => {
    const {
      byRound,
      winRates,
      run: { warnings },
    } = await hurdles({ broken: true });
    expect([byRound, winRates[0].errors]).toEqual([undefined, 0]);
    expect(warnings.join()).toContain('never goes down');
  });

  test('the long form of the games adds up to the short', async () => {
    await runHere({ game: fixture('hurdles'), games: 50 }, { out: 'out', report: false, gamesCsv: true });
    expect(readFileSync('out/game-metrics.csv', 'utf8')).toMatch(
      /^variant,game,side,metric,subject,total,events\nbase,\d+,[ab],cleared,hurdle \d,\d,1\n/,
    );
    const long = readCsv('out/game-metrics.csv');
    const totals = readCsv('out/games.csv').map(({ game }) =>
      long.filter((row) => row.game === game).reduce((sum, row) => sum + Number(row.total), 0),
    );
    expect(totals.map(String)).toEqual(readCsv('out/games.csv').map((row) => row['metric.cleared']));
  });
});
