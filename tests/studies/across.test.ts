import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inEmptyFolder } from '../input/folder.ts';
import { fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { printed } from '../support/studies.ts';

inEmptyFolder();

const run = (keys, options) => runHere({ game: fixture('lottery'), games: 2000, ...keys }, options);
const withRule = (params) => ({ variants: { plain: {}, rule: { params } } });

test('a rule that helps in every setting is said to, and the settings weigh equally', async () => {
  const across = { params: { tied: [0, 0.1], cup: [1, 2] } };
  const results = await run({ across, compare: withRule({ edge: 0.61 }) }, { out: 'out' });
  expect(printed(results)).toMatch(/^"rule" raises a's score in all 4 settings, by 1[01]\.\d points on average/);
  const rows = readCsv('out/across.csv');
  expect(rows.map(({ setting }) => setting)).toEqual([
    'tied=0, cup=1',
    'tied=0, cup=2',
    'tied=0.1, cup=1',
    'tied=0.1, cup=2',
    'pooled',
  ]);
  const pooled = rows.pop();
  expect(Number(pooled.value)).toBeCloseTo(
    rows.reduce((sum, row) => sum + row.value / 4, 0),
    9,
  );
  expect([pooled.ci_low < 0.1045, 0.1045 < pooled.ci_high]).toEqual([true, true]);
  expect(readCsv('out/across/tied=0, cup=2/comparison.csv')[0].difference).toBe(rows[1].value);
  expect(readFileSync('out/report.md', 'utf8')).toContain('This rests on 16,000 simulated games');
});

test('an average of +10 and −10 is not called no effect', async () => {
  const results = await run({ across: { params: { edge: [0.4, 0.6] } }, compare: withRule({ edge: 0.5 }) });
  expect(printed(results)).toMatch(
    /^It depends on the setting: the effect of "rule" on a's score runs from −\d.* with edge=0.6 to \+\d.* with edge=0.4/,
  );
});

test('it gives tune each target in turn, as a table', async () => {
  const across = { params: { tied: [0, 0.2] }, target: ['75%', '25%'] };
  const results = await run({ across, tune: { param: 'edge' } });
  const truths = [0.75, 0.25, (0.75 - 0.1) / 0.8, (0.25 - 0.1) / 0.8];
  for (const [index, truth] of truths.entries()) expect(results.across[index].value).toBeCloseTo(truth, 1);
  expect(printed(results)).toMatch(/^For targets of 75% and 25%, the .*edge.* is 0\.7\d and 0\.2\d with tied=0; /);
});

test('it nests in a cross-check, and a party may change its names', async () => {
  const keys = {
    games: 100,
    params: { play: 'together' },
    across: { params: { names: ['abcdef', 'uvwxyz'] } },
    crossCheck: 'random',
  };
  const results = await run({ ...keys, compare: withRule({ edge: 0.9 }) }, { out: 'out', report: false });
  expect(results.crossCheck.map(({ changed }) => changed)).toEqual([false, false, false]);
  expect(readCsv('out/cross-check/random/across/names=uvwxyz/win-rates.csv')[0]).toMatchObject({
    side: 'u',
    agent: 'random',
  });
});

test.each([
  [{ across: {} }, 'across needs settings'],
  [{ across: { params: { egde: [0.5] } } }, 'Did you mean "edge"?'],
  [{ across: { target: [0.5] } }, 'across.target goes with a tune'],
  [{ across: { target: [50] }, tune: { param: 'edge' } }, 'such as 0.5 or 50%'],
  [
    { across: { params: { sides: [3, 2] } }, params: { sides: 3 }, expect: [{ side: 'c', between: [0, 1] }] },
    'has no side "c"',
  ],
  [
    { game: fixture('wager'), across: { params: { drawn: [0, 0.5] } }, compare: withRule({ edge: 0.6 }) },
    'With drawn=0.5, the experiment cannot be played',
  ],
])('%j is refused before any game', async (keys, message) => {
  let played = 0;
  await expect(run(keys, { onProgress: () => played++ })).rejects.toThrow(message);
  expect(played).toBe(0);
});
