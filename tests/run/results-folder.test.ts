import { spawnSync } from 'node:child_process';
import fs, { existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { keptNumbers } from '../../src/store/history.ts';
import { takeLock } from '../../src/store/lock.ts';
import { ResultsFolder } from '../../src/store/results-folder.ts';
import { inEmptyFolder, refusal, write } from '../input/folder.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

inEmptyFolder();

const pig = { game: fixture('pig'), games: 50 };
const wide = { ...pig, crossCheck: ['random'], compare: { variants: { a: {}, b: { params: { headStart: 9 } } } } };
const run = (experiment, options = {}) => runHere(experiment, { out: 'out', report: false, ...options });

function contents(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  // The work in hand, the cache of tallies and the history are no part of the latest results.
  const shown = files.filter((path) => !/^(\.evenkeel|\.tallies$|history)/.test(path));
  return Object.fromEntries(shown.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

test("a new run leaves nothing of the old one, and all of the user's", async () => {
  const mine = { 'notes.txt': 'a', 'my-table.csv': 'b', 'cross-check/random/notes.txt': 'c' };
  await run(wide, { gamesCsv: true });
  write(Object.fromEntries(Object.entries(mine).map(([path, text]) => [`out/${path}`, text])));
  await run(pig);
  await run(pig, { out: 'new' });
  expect(contents('out')).toEqual({ ...contents('new'), ...mine });
});

test.each(['run.json', 'win-rates.csv', 'comparison.csv'])("a user's own %s is not replaced", async (name) => {
  write({ [`out/${name}`]: 'mine' });
  expect(await refusal(run(wide))).toEqual([expect.stringContaining(`${name} is not from an earlier run`)]);
  expect(contents('out')).toEqual({ [name]: 'mine' });
});

test('an unfinished run is put aside, and cleared away by the next that finishes', async () => {
  await run(wide);
  const before = contents('out');
  await expect(run({ game: fixture('darts'), agents: 'random', params: { throws: 1 } })).rejects.toThrow(/all threw/);
  expect(contents('out')).toMatchObject(before);
  expect(JSON.parse(readFileSync('out/partial/run.json', 'utf8')).complete).toBe(false);
  await run(wide);
  expect(contents('out')).toEqual(before);
});

test('wherever the disk fails while results are replaced, old and new files are never mixed', async () => {
  const [older, newer] = [wide, { ...pig, seed: 2 }];
  await run(older, { out: 'old' });
  await run(newer, { out: 'new' });
  const [old, fresh] = [contents('old'), contents('new')];
  const isPartOf = (whole, files) => Object.entries(files).every(([path, text]) => whole[path] === text);

  let steps = 0;
  for (; ; steps++) {
    const out = `out-${steps}`;
    fs.cpSync('old', out, { recursive: true });
    if (await withDiskFailingAfter(steps, () => run(newer, { out }))) break;
    const left = contents(out);
    if ('run.json' in left) expect([old, fresh]).toContainEqual(left);
    else expect(isPartOf(old, left) || isPartOf(fresh, left)).toBe(true);

    fs.rmSync(`${out}/.evenkeel/lock`, { force: true });
    new ResultsFolder(out).release();
    const settled = contents(out);
    expect([old, fresh]).toContainEqual(settled);
    // The old run is either still the latest or kept, and never both.
    expect(keptNumbers(out)).toEqual(settled['run.json'] === old['run.json'] ? [] : [1]);
  }
  expect(steps).toBeGreaterThan(Object.keys(old).length);
});

/** Lets so many files be renamed or removed, and then no more, as if the process had died. True if that was enough. */
async function withDiskFailingAfter(steps, task) {
  const dead = new Error('The disk is gone');
  let left = steps;
  const spies = ['renameSync', 'unlinkSync'].map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name).mockImplementation((...args) => {
      if (left-- <= 0) throw dead;
      return real(...args);
    });
  });
  syncBuiltinESMExports();
  try {
    await task();
    return true;
  } catch (error) {
    if (error !== dead) throw error;
    return false;
  } finally {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }
}

describe('as on Windows,', () => {
  const failure = (code) => Object.assign(new Error(code), { code, syscall: 'any' });

  /** `standIn` gets the real function first. */
  function replace(name, standIn) {
    const real = fs[name];
    const spy = vi.spyOn(fs, name).mockImplementation((...args) => standIn(real, ...args));
    syncBuiltinESMExports();
    onTestFinished(() => {
      spy.mockRestore();
      syncBuiltinESMExports();
    });
  }

  test('a CSV that is open in Excel is named, the old results stay whole, and no game is lost', async () => {
    await run(wide);
    const before = contents('out');
    let isOpen = true;
    for (const name of ['renameSync', 'unlinkSync']) {
      replace(name, (real, path, ...rest) => {
        if (isOpen && path === join('out', 'metrics.csv')) throw failure('EBUSY');
        return real(path, ...rest);
      });
    }
    await expect(run(pig)).rejects.toThrow(/metrics\.csv cannot be replaced.*close it/);
    expect(contents('out')).toEqual(before);

    isOpen = false;
    const onProgress = vi.fn();
    await run(pig, { onProgress });
    await run(pig, { out: 'new' });
    expect([onProgress.mock.calls[0][0].resumed, contents('out')]).toEqual([pig.games, contents('new')]);
  });

  test('a rename that is refused for a moment is tried again, and nothing rests on rmSync', async () => {
    let calls = 0;
    replace('rmSync', () => {});
    replace('renameSync', (real, ...args) => {
      if (calls++ % 2 === 0) throw failure('EPERM');
      return real(...args);
    });
    await run(pig, { out: 'résultats' });
    expect(readdirSync('résultats')).toEqual(expect.arrayContaining(['run.json', 'win-rates.csv']));
    expect(existsSync('résultats/.evenkeel')).toBe(false);
  });

  test('folders that were made for nothing are removed, however mkdirSync spells them', () => {
    replace('mkdirSync', (real, ...args) => `\\\\?\\${real(...args)}`);
    new ResultsFolder('a/b/out').release();
    expect(readdirSync('.')).toEqual([]);
  });

  test.each([
    ['EACCES', /no permission/],
    ['EROFS', /read-only/],
  ])('a folder that cannot be made (%s) is bad input', async (code, cause) => {
    replace('mkdirSync', () => {
      throw failure(code);
    });
    expect(await refusal(run(pig))).toEqual([expect.stringMatching(cause)]);
  });
});

test.each([
  ['file/out', 'it is not a folder'],
  ['file', 'it is not a folder'],
  ['x'.repeat(300), 'its name is too long'],
])('an out that cannot be written is bad input: %#', async (out, cause) => {
  write({ file: '' });
  expect(await refusal(run(pig, { out }))).toEqual([`Results cannot go in ${out}: ${cause}.`]);
});

describe('the lock', () => {
  const anHourAgo = new Date(Date.now() - 3_600_000);

  test('is refused while it is held, and gone once it is freed', () => {
    const free = takeLock('lock');
    expect(takeLock('lock')).toBeUndefined();
    free();
    expect(existsSync('lock')).toBe(false);
  });

  test('is taken from a process that has ended', () => {
    write({ lock: `${spawnSync(process.execPath, ['-v']).pid} 1 ${hostname()}` });
    expect(takeLock('lock')).toBeDefined();
  });

  test("is another machine's until it lapses", () => {
    write({ lock: '1 1 elsewhere' });
    expect(takeLock('lock')).toBeUndefined();
    utimesSync('lock', anHourAgo, anHourAgo);
    expect(takeLock('lock')).toBeDefined();
  });

  test.runIf(process.platform === 'linux')('stays with a run that has long been suspended', () => {
    takeLock('lock');
    utimesSync('lock', anHourAgo, anHourAgo);
    expect(takeLock('lock')).toBeUndefined();
  });

  test.runIf(process.platform === 'linux')('is taken at once when its process number has been given out again', () => {
    write({ lock: `${process.pid} 1 ${hostname()}` });
    expect(takeLock('lock')).toBeDefined();
  });
});
