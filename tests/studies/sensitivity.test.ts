import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { movesFrom } from '../../src/studies/sensitivity/keys.ts';
import { printed } from '../support/studies.ts';
import { runWager, WAGER } from './wagers.ts';

async function studyOf(keys) {
  const { base, experiment } = await loadExperiment({ game: WAGER, ...keys });
  return movesFrom(base, experiment.study);
}
const namesOf = ({ moves }) => moves.map(({ variant }) => variant.name);

test('the doubtful rules are moved, and the one that matters is ranked first with its exact effect', async () => {
  const results = await runWager({ games: 3000, sensitivity: {} });
  const [first, second, ...idle] = results.sensitivity;
  expect([first.value, second.value].sort()).toEqual([0.4, 0.6]);
  for (const row of [first, second]) {
    expect(row).toMatchObject({ param: 'edge', origin: 'invented' });
    expect(Math.abs(row.difference - (row.value - 0.5))).toBeLessThan(row.ci_high - row.ci_low);
  }
  expect(idle.map(({ param, value, difference }) => [param, value, difference])).toEqual([
    ['bonus', 1, 0],
    ['felt', 'red', 0],
    ['felt', 'blue', 0],
  ]);
  expect(printed(results)).toMatch(/^north's score hangs on edge\./);
  expect(printed(results)).toContain("In no game did north's score change with bonus and felt");
});

test('another measure hangs on another rule', async () => {
  const { sensitivity } = await runWager({ games: 50, sensitivity: { measure: { metric: 'prize' } } });
  expect(sensitivity[0]).toMatchObject({ param: 'bonus', origin: 'interpreted', difference: 1 });
});

test('the intervals are widened for the number of moves', async () => {
  const widthWith = async (params) => {
    const [row] = (await runWager({ games: 1000, params: { edge: 1 }, sensitivity: { params } })).sensitivity;
    return row.ci_high - row.ci_low;
  };
  expect((await widthWith(['edge', 'felt', 'faces'])) / (await widthWith(['edge']))).toBeCloseTo(2.5758 / 1.96, 3);
});

test.each([
  [{ bonus: 2 }, ['bonus=1', 'bonus=3']],
  [{ bonus: 50 }, ['bonus=40', 'bonus=60']],
  [{ bonus: 90 }, ['bonus=72', 'bonus=100']],
  [{ bonus: 100 }, ['bonus=80']],
  [{ edge: 0.35 }, ['edge=0.28', 'edge=0.42']],
  [{ drawn: 0 }, ['drawn=0.2']],
  [{ mayFold: true }, ['mayFold=false']],
  [{ felt: 'red' }, ['felt=green', 'felt=blue']],
])('%j is moved to %j', async (params, names) => {
  expect(namesOf(await studyOf({ params, sensitivity: { params: Object.keys(params) } }))).toEqual(names);
});

test('an unplayable move is skipped and listed', async () => {
  const results = await runWager({ games: 10, params: { drawn: 0.5 }, sensitivity: { params: ['edge'] } });
  expect(results.sensitivity.map(({ value }) => value)).toEqual([0.4]);
  expect(printed(results)).toContain('edge=0.6 edge and drawn come to more than 1.');
});

test('so is a move that takes away the side that is measured', async () => {
  const study = await studyOf({ game: 'mayhem', sensitivity: { params: ['players'], measure: { side: 'p4' } } });
  expect(namesOf(study)).toEqual(['players=5']);
  expect(study.skipped).toEqual([{ name: 'players=3', reason: 'The variant "players=3" has no side "p4".' }]);
});

test('forces and large tables are moved only when named', async () => {
  const byDefault = await studyOf({ game: 'interlopers', sensitivity: {} });
  expect(namesOf(byDefault).filter((name) => /^(upgrades|red)\./.test(name))).toEqual([]);
  expect(byDefault.skipped.map(({ name }) => name)).toContain('upgrades');
  const named = await studyOf({
    game: 'interlopers',
    sensitivity: { params: ['upgrades.bulk', 'red.bulk', 'red.bulk'] },
  });
  expect(namesOf(named)).toContain('upgrades.bulk.wounds=6');
  expect(namesOf(named).filter((name) => name.startsWith('red.'))).toHaveLength(2);
});

test('expect tests the moved variants too', async () => {
  const tests = [{ side: 'north', between: [0.45, 0.55] }];
  const { run } = await runWager({ games: 3000, sensitivity: { params: ['edge'] }, expect: tests });
  expect(run.expectations.map(({ variant, status }) => `${variant} ${status}`)).toEqual([
    'base met',
    'edge=0.4 unmet',
    'edge=0.6 unmet',
  ]);
});

test('a result that nothing moves says so, and too few games say that instead', async () => {
  const answer = async (games) =>
    printed(await runWager({ games, params: { edge: 1 }, sensitivity: { params: ['felt'] } }));
  expect(await answer(500)).toMatch(/^north's score hangs on none of these rules\./);
  expect(await answer(5)).toMatch(/^We cannot tell yet.* more games of each variant/);
});

test.each([
  [{ sensitivity: { params: ['egde'] } }, 'Did you mean "edge"'],
  [{ sensitivity: { params: [] } }, 'sensitivity.params must be'],
  [{ params: { edge: 1 }, sensitivity: { params: ['drawn'] } }, 'No move can be played'],
  [{ game: './tests/fixtures/pig.ts', sensitivity: {} }, 'marks no rule as interpreted or invented'],
])('%j is refused', async (experiment, message) => {
  await expect(studyOf(experiment)).rejects.toThrow(message);
});
