import { appendFileSync, copyFileSync, existsSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { playBatch } from '../../src/play/play-batch.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { runLoaded } from '../../src/run/run.ts';
import { inEmptyFolder } from '../input/folder.ts';
import { csvTexts, fixture } from '../support/command.ts';
import { EVERY_STUDY } from '../support/every-study.ts';

inEmptyFolder();

const CHECKPOINT = 'out/.evenkeel/checkpoint';
const SPOOL = 'out/.evenkeel/games';

class Crash extends Error {}

function firstGames([job, ...later], count) {
  if (job === undefined || count === 0) return [];
  const to = Math.min(job.to, job.from + count);
  return [{ ...job, to }, ...firstGames(later, count - (to - job.from))];
}

/**
 * One attempt at a run, three batches at a time of at most `batch` game numbers, which leaves gaps among the games
 * played. It crashes, or is interrupted, once `stopAfter` games have been handed back.
 */
async function attempt(experiment, { out = 'out', stopAfter = Infinity, interrupt = false, batch = 50, each } = {}) {
  const notes = [];
  const controller = new AbortController();
  let played = 0;
  async function play(whole) {
    each?.();
    if (played >= stopAfter) {
      if (!interrupt) throw new Crash();
      controller.abort();
      return new Promise(() => {});
    }
    const result = await playBatch({ ...whole, jobs: firstGames(whole.jobs, batch) });
    for (const { tallies } of result.jobResults) for (const { counts } of tallies) played += counts.games;
    return JSON.parse(JSON.stringify(result));
  }
  let last = Promise.resolve();
  const inTurn = (whole) => {
    last = last.then(() => play(whole));
    return last;
  };
  const pool = { capacity: 3, play: inTurn, close: () => controller.signal.aborted || last.catch(() => {}) };
  const options = { out, pool, signal: controller.signal, report: false, gamesCsv: true };
  const ended = await runLoaded(await loadExperiment(experiment), {
    ...options,
    onNote: (note) => notes.push(note),
  }).catch((error) => {
    if (!(error instanceof Crash)) throw error;
  });
  return { played, notes, isComplete: ended?.results.run.complete === true };
}

async function unbroken(experiment) {
  const { played } = await attempt(experiment, { out: 'unbroken' });
  return { games: played, csv: csvTexts('unbroken'), results: readFileSync('unbroken/results.json', 'utf8') };
}

describe.each(EVERY_STUDY)('%s', (_, experiment) => {
  test('crashed and interrupted by turns, it plays no game twice and ends with the same bytes', async () => {
    const { games, csv, results } = await unbroken(experiment);
    const attempts = [];
    while (!attempts.at(-1)?.isComplete) {
      attempts.push(await attempt(experiment, { stopAfter: games / 6, interrupt: attempts.length % 2 === 1 }));
      expect(attempts.length).toBeLessThan(10);
    }
    expect(attempts.length).toBeGreaterThan(2);
    expect(attempts.flatMap(({ notes }) => notes)).toEqual([]);
    expect(attempts.reduce((sum, { played }) => sum + played, 0)).toBe(games);
    expect(csvTexts('out')).toEqual(csv);
    expect(readFileSync('out/results.json', 'utf8')).toBe(results);
    expect(existsSync('out/.evenkeel')).toBe(false);
  });
});

const pig = { game: fixture('pig'), games: 1000 };

function flipByte(file, share) {
  const bytes = readFileSync(file);
  bytes[Math.floor(share * bytes.length)] ^= 1;
  writeFileSync(file, bytes);
}

const shorten = (file) => truncateSync(file, statSync(file).size - 5);

test.each([
  ['cut short', () => shorten(CHECKPOINT), /torn/],
  ['followed by zeros', () => appendFileSync(CHECKPOINT, Buffer.alloc(4096)), /torn/],
  ['changed in the middle', () => flipByte(CHECKPOINT, 0.7), /torn/],
  ['changed at the start', () => flipByte(CHECKPOINT, 0), /damaged.*afresh/],
  ['empty', () => truncateSync(CHECKPOINT), /damaged.*afresh/],
  ['ahead of its list of games', () => shorten(SPOOL), /torn/],
  ['beside a changed list of games', () => flipByte(SPOOL, 0.7), /torn/],
  ['beside an empty list of games', () => truncateSync(SPOOL), /damaged.*afresh/],
])('a checkpoint that is %s is noticed, and changes no figure', async (_, damage, note) => {
  const { csv } = await unbroken(pig);
  await attempt(pig, { stopAfter: 500 });
  damage();
  const second = await attempt(pig, { stopAfter: 100 });
  expect(second.notes).toEqual([expect.stringMatching(note)]);
  const third = await attempt(pig);
  expect(third.notes).toEqual([]);
  if (note.test('torn')) expect(second.played + third.played).toBeLessThan(pig.games);
  expect(csvTexts('out')).toEqual(csv);
});

test.each([
  ['seed', { seed: 2 }],
  ['number of games', { games: 900 }],
  ['parameter', { params: { headStart: 9 } }],
  ['agent', { agents: 'random' }],
])('a new %s is announced, and starts afresh', async (_, change) => {
  const { csv } = await unbroken({ ...pig, ...change });
  await attempt(pig, { stopAfter: 500 });
  const { notes } = await attempt({ ...pig, ...change });
  expect(notes).toEqual([expect.stringMatching(/experiment has changed.*afresh/)]);
  expect(csvTexts('out')).toEqual(csv);
});

test('new rules are announced, and start afresh', async () => {
  const experiment = { ...pig, game: './pig.ts' };
  copyFileSync(fixture('pig'), 'pig.ts');
  await attempt(experiment, { stopAfter: 500 });
  writeFileSync('pig.ts', readFileSync('pig.ts', 'utf8').replace('>= 20', '>= 25'));
  expect(await attempt(experiment)).toMatchObject({
    played: 1000,
    notes: [expect.stringMatching(/rules have changed/)],
  });
  expect(csvTexts('out')).toEqual((await unbroken(experiment)).csv);
});

test('a new title or gameTimeout changes no game, so the run goes on', async () => {
  const { played } = await attempt(pig, { stopAfter: 500 });
  expect(await attempt({ ...pig, title: 'Pig', gameTimeout: 90 })).toMatchObject({ played: 1000 - played, notes: [] });
});

test('the checkpoint of 1,500 batches is no larger than that of 300, even with a row for each game', async () => {
  async function largest(games) {
    let size = 0;
    const each = () => {
      size = Math.max(size, statSync(CHECKPOINT, { throwIfNoEntry: false })?.size ?? 0);
    };
    await attempt({ game: fixture('coin'), games }, { batch: 1, each });
    return size;
  }
  const short = await largest(300);
  expect(short).toBeGreaterThan(0);
  expect(await largest(1500)).toBeLessThan(1.1 * short);
});

test.each(EVERY_STUDY)('with %s, a run whose first games all throw stops at once', async (_, experiment) => {
  const source = readFileSync(experiment.game, 'utf8');
  writeFileSync('broken.ts', source.replace('emit.pull(', 'emit.missing('));
  const { played, isComplete } = await attempt({ ...experiment, game: './broken.ts' }, { batch: 20 });
  expect(isComplete).toBe(false);
  expect(played).toBeLessThan(experiment.games);
});
