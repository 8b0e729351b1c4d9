import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { movedFigures } from '../../src/report/moved-figures.ts';
import { diffRuns, listRuns, reportOfSeveral } from '../../src/run/history.ts';
import { keptNumbers, openStored, openToReplay, prune } from '../../src/store/history.ts';
import { withRules } from '../../src/store/kept-inputs.ts';
import { inEmptyFolder, refusal, write } from '../input/folder.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

inEmptyFolder();

const STORED = fileURLToPath(new URL('../fixtures/stored', import.meta.url));
const TUG = readFileSync(fixture('tug'), 'utf8');
const run = (keys = {}, out = 'out') => runHere({ game: fixture('tug'), games: 200, ...keys }, { out, report: false });
const changesOf = async (before, after) => {
  await run(before);
  await run(after);
  return (await diffRuns('out')).changes.map(({ text }) => text);
};

test('a run is kept whole when the next differs, and only then', async () => {
  const first = await run({ crossCheck: ['steady'] });
  await run({ crossCheck: ['steady'], gameTimeout: 99 });
  expect(existsSync('out/history')).toBe(false);
  await run({ seed: 2 });
  await run({ seed: 2 });
  expect(keptNumbers('out')).toEqual([1]);
  expect(openStored('out@1').results().repeats[0].metrics).toEqual(first.repeats[0].metrics);
  expect(openStored('out/history/run-0001.zip').results().distributions).toEqual(first.distributions);
  expect(openToReplay('out@1/cross-check/steady').run.variants[0].agents[0].use).toBe('steady');
  expect(await refusal(diffRuns('out', '7'))).toEqual(['out has no run 7. Its runs are 1, 2.']);
});

test('pruning deletes the oldest, keeps their numbers, and spares the files of the user', async () => {
  for (const seed of [1, 2, 3, 4]) await run({ seed, games: 5 });
  write({ 'out/history/notes.txt': 'mine' });
  expect(prune('out', 1)).toEqual([1, 2]);
  expect((await listRuns('out')).map(({ number, changes }) => [number, changes])).toEqual([
    [3, []],
    [4, ['seed: 3 → 4']],
  ]);
  expect(readdirSync('out/history')).toEqual(['notes.txt', 'run-0003.zip']);
});

test('a damaged entry is named, and stops neither the list nor the next run', async () => {
  for (const seed of [1, 2]) await run({ seed, games: 5 });
  writeFileSync('out/history/run-0001.zip', readFileSync('out/history/run-0001.zip').subarray(0, 900));
  writeFileSync('out/results.json', '{');
  await run({ seed: 3, games: 5 });
  const answers = (await listRuns('out')).map(({ answer }) => answer.includes('is damaged'));
  expect(answers).toEqual([true, true, false]);
});

test("a file of the user's that is called history is not replaced, and nor are the results", async () => {
  await run({ games: 5 });
  write({ 'out/history': 'mine' });
  expect((await refusal(run({ games: 6 })))[0]).toContain('history is not from an earlier run');
  expect(openStored('out').run.experiment.games).toBe(5);
});

test.each(readdirSync(STORED))('%s becomes the first entry of its history', async (name) => {
  cpSync(`${STORED}/${name}`, 'out', { recursive: true });
  const [before, [{ when, answer }]] = [openStored('out').results(), await listRuns('out')];
  await run({ games: 5 });
  expect(openStored('out@1').results()).toEqual(before);
  expect((await listRuns('out'))[0]).toMatchObject({ number: 1, when, answer });
  expect((await diffRuns('out')).summary).not.toMatch(/NaN|undefined|object/);
});

test('the kept files are laid out as they were, even above the experiment', async () => {
  write({
    'rules/g.ts': `import '../asks/extra.ts';\n${TUG}`,
    'asks/extra.ts': '// 1',
    'asks/e.yaml': 'game: ../rules/g.ts\ngames: 5',
  });
  await runHere('asks/e.yaml', { out: 'out', report: false });
  write({ 'asks/extra.ts': '// 2' });
  const stored = openStored('out');
  expect(Buffer.from(stored.inputs.get('./e.yaml')).toString()).toContain('games: 5');
  const [copy, text, changes] = await withRules(stored, stored.run.variants, async (folder, changes) => [
    folder,
    readFileSync(`${folder}/../rules/../asks/extra.ts`, 'utf8'),
    changes,
  ]);
  expect([existsSync(copy), text, changes]).toEqual([false, '// 1', './extra.ts has changed']);
});

describe('what changed', () => {
  test('in a sheet is told by its cells and rows', async () => {
    const keys = { params: { pullers: 'p.csv' } };
    write({ 'p.csv': 'name,strength\nox,4\nyak,2' });
    await run(keys);
    write({ 'p.csv': 'name,strength\nox,3\nmule,2' });
    await run(keys);
    expect((await diffRuns('out')).changes.map(({ text }) => text)).toEqual([
      'pullers.ox.strength: 4 → 3',
      'pullers.mule was added',
      'pullers.yak was removed',
      'p.csv was edited',
    ]);
  });

  test('in code is told by its lines', async () => {
    write({ 'g.ts': TUG });
    await run({ game: './g.ts' });
    write({ 'g.ts': TUG.replace('dice.roll(7)', 'dice.roll(8)') });
    await run({ game: './g.ts' });
    const [{ text, lines }, ...others] = (await diffRuns('out')).changes;
    expect([text, others]).toEqual(['g.ts was edited', []]);
    expect(lines).toEqual([expect.stringMatching(/^line \d+ was: .*roll\(7/), expect.stringMatching(/ is: .*roll\(8/)]);
  });

  const compare = (slope) => ({ compare: { variants: { flat: {}, steep: { params: { slope } } } } });
  test.each([
    [{}, { params: { west: ['ox'] }, agents: 'steady' }, ['west: 2 goat → 1 ox', 'agents: wild → steady']],
    [compare(2), compare(3), ['compare.variants.steep.slope: 2 → 3']],
    [{}, compare(3), ['the question: a plain run → compare']],
  ])('in the experiment is told by its keys: %#', async (before, after, changes) => {
    expect(await changesOf(before, after)).toEqual(changes);
  });
});

test('new dice alone seldom move a figure, and a new rule does', async () => {
  const play = (seed, slope = 0) => runHere({ game: fixture('tug'), games: 150, seed, params: { slope } });
  let alarms = 0;
  for (let seed = 0; seed < 80; seed += 2) {
    alarms += Number(movedFigures(await play(seed), await play(seed + 1)).moved.length > 0);
  }
  // At 5%, more than 5 of 40 would come once in 70.
  expect(alarms).toBeLessThanOrEqual(5);
  const { moved } = movedFigures(await play(1), await play(2, -2));
  expect(moved.map(({ text }) => text.split(' from')[0])).toEqual(["east's win rate fell", "west's win rate rose"]);
});

test('of a study that chooses its own armies, only the answer is compared', async () => {
  const price = { forces: ['east', 'west'], budget: 400, anchor: 'ox' };
  const play = (games) => runHere({ game: fixture('tug'), games, price });
  const [before, after] = [await play(400), await play(800)];
  expect(movedFigures(before, after)).toMatchObject({ moved: [], compared: after.run.conclusions.length });
});

test('the report of several warns of other rules, and not of other questions or dice', async () => {
  write({ 'g.ts': TUG });
  const game = './g.ts';
  await run({ game, games: 20, title: '<b>Fair?</b>' }, 'a');
  await run({ game, games: 30, seed: 2, agents: 'steady' }, 'b');
  await run({ game, games: 20, params: { heaves: 6 } }, 'c');
  write({ 'g.ts': TUG.replace('dice.roll(7)', 'dice.roll(8)') });
  await run({ game, games: 20 }, 'd');
  const { html, warnings } = await reportOfSeveral(['a', 'b', 'c', 'd']);
  expect(warnings).toEqual([
    expect.stringContaining('Question 3 rests on different rules from questions 1 and 2 (heaves: 4 → 6)'),
    expect.stringContaining("Question 4 rests on different rules from questions 1 and 2 (the game's file differs)"),
  ]);
  expect(html).toContain('heaves: 4 → 6');
  expect(html).not.toContain('<b>Fair');
});
