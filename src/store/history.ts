// Earlier runs of a results folder: one zip each in history/. The latest is the folder itself, and has the next number.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { unknownName } from '../engine/nearest.ts';
import type { Results, RunRecord } from '../findings/results.ts';
import { InputError } from '../input/problems.ts';
import { remove } from '../play/disk.ts';
import { INPUTS_FILE, packInputs, type RunSource, readInputs, unpackInputs } from './kept-inputs.ts';
import { type NewFile, ResultsFolder, settleFolder } from './results-folder.ts';
import { checkedResults, RESULTS_FILE, storedResults } from './stored-results.ts';
import { checkedRun, existingFolder, openRun, RUN_FILE, storedRun } from './stored-run.ts';
import { type Files, unzipped, zipped } from './zip.ts';

const HISTORY = 'history';
const ENTRY = /^run-(\d{4,9})\.zip$/;
/** Brotli makes it a fifth smaller than zip's own method does. */
const PACKED_RESULTS = `${RESULTS_FILE}.br`;
const TIME_FILE = 'when.txt';
/** Large, and either made from results.json or a row for each game. */
const NOT_KEPT = /\/|^report\.|^results\.json$|^(metrics|distributions|by-round|games|game-metrics)\.csv$/;

/** The latest run of a folder, or one that was kept. */
export interface StoredRun extends RunSource {
  /** From 1. */
  number: number;
  isLatest: boolean;
  /** When it was written, in ISO 8601. */
  when: string;
  results(): Results;
}

export function entryPath(number: number, ending = 'zip'): string {
  return `${HISTORY}/run-${String(number).padStart(4, '0')}.${ending}`;
}

/** Oldest first. */
export function keptNumbers(folder: string): number[] {
  if (!statSync(join(folder, HISTORY), { throwIfNoEntry: false })?.isDirectory()) return [];
  const numbers = readdirSync(join(folder, HISTORY)).map((name) => Number(ENTRY.exec(name)?.[1] ?? 0));
  return numbers.filter((number) => number > 0).sort((a, b) => a - b);
}

const latestNumber = (folder: string) => (keptNumbers(folder).at(-1) ?? 0) + 1;

/** The folder that a user names, and the number of a run if they give one: after `@`, or by naming its zip. */
export function locate(path: string): { folder: string; number?: number } {
  const zip = ENTRY.exec(basename(path));
  if (zip && basename(dirname(resolve(path))) === HISTORY) {
    return { folder: existingFolder(join(path, '../..')), number: Number(zip[1]) };
  }
  const [, folder, number] = (!existsSync(path) && /^(.+?)[\\/]?@(\d+)$/.exec(path)) || [];
  return folder === undefined
    ? { folder: existingFolder(path) }
    : { folder: existingFolder(folder), number: Number(number) };
}

export function openStored(path: string): StoredRun {
  const { folder, number } = locate(path);
  settleFolder(folder);
  return openNumber(folder, number);
}

/** A repeat has games of its own, in a folder within the results: `results/x@3/cross-check/random` once it is kept. */
export function openToReplay(path: string): RunSource {
  const [, whole, inner] = (!existsSync(path) && /^(.+@\d+)[\\/](.+?)[\\/]?$/.exec(path)) || [];
  if (whole === undefined) {
    const stored = openStored(path);
    return stored.run.checksum === undefined ? { ...stored, inputs: inputsAbove(stored) } : stored;
  }
  const stored = openStored(whole);
  const within = ({ repeats = [] }: Results, above: string): [string, RunRecord][] =>
    repeats.flatMap((repeat) => [[above + repeat.folder, repeat.run], ...within(repeat, `${above}${repeat.folder}/`)]);
  const repeats = new Map(within(stored.results(), ''));
  const run = repeats.get(inner.replaceAll('\\', '/'));
  if (run === undefined) throw new InputError(unknownName('folder', inner, [...repeats.keys()]));
  return { name: path, folder: join(stored.folder, inner), run, inputs: stored.inputs };
}

/** A repeat's inputs are those of the whole run, two folders up for each study that repeats it. */
function inputsAbove({ folder, inputs }: RunSource): RunSource['inputs'] {
  const above = join(folder, '../..');
  if (storedRun(above) === undefined || resolve(above) === resolve(folder)) return inputs;
  return openToReplay(above).inputs;
}

/** Without a number, the latest. */
export function openNumber(folder: string, number = latestNumber(folder)): StoredRun {
  const latest = latestNumber(folder);
  if (number === latest) {
    const { run } = openRun(folder);
    const inputs = unpackInputs(run.files?.includes(INPUTS_FILE) ? contentOf(folder, INPUTS_FILE) : undefined);
    const results = () => storedResults(folder, run);
    return { name: folder, folder, number, isLatest: true, when: writtenAt(folder), run, inputs, results };
  }
  const file = join(folder, entryPath(number));
  if (!existsSync(file)) {
    throw new InputError(
      `${folder} has no run ${number}. Its runs are ${[...keptNumbers(folder), latest].join(', ')}.`,
    );
  }
  const damaged = () => new InputError(`${file} is damaged, so run ${number} cannot be opened.`);
  const files = unzipped(readFileSync(file)) ?? {};
  const text = (name: string) => Buffer.from(files[name] ?? []).toString();
  const when = text(TIME_FILE).trim();
  if (!(RUN_FILE in files) || Number.isNaN(Date.parse(when))) throw damaged();
  const run = checkedRun(text(RUN_FILE), file);
  const results = () => {
    try {
      return checkedResults(run, brotliDecompressSync(files[PACKED_RESULTS]).toString(), file);
    } catch {
      throw damaged();
    }
  };
  const name = `${folder.replace(/[\\/]+$/, '')}@${number}`;
  return { name, folder, number, isLatest: false, when, run, inputs: unpackInputs(files[INPUTS_FILE]), results };
}

function contentOf(folder: string, name: string): Buffer | undefined {
  const file = join(folder, name);
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
}

/** The files hold no time, so that a run always writes the same bytes. `report` writes run.json again, but not results.json. */
function writtenAt(folder: string): string {
  const stats = statSync(join(folder, RESULTS_FILE), { throwIfNoEntry: false }) ?? statSync(join(folder, RUN_FILE));
  return stats.mtime.toISOString();
}

/** What `next` does to the finished run in a folder, if there is one. An unfinished one is only a part of a run to come. */
export function earlierRun(folder: string, next: Results): 'same' | NewFile | undefined {
  const run = storedRun(folder);
  if (!run?.complete) return undefined;
  return isSame(folder, run, next)
    ? 'same'
    : { path: entryPath(latestNumber(folder)), content: archiveOf(folder, run) };
}

/** Whether a report was made, and how the command was spelt, make no other run of it. */
function isSame(folder: string, run: RunRecord, next: Results): boolean {
  const question = ({ experiment, rules }: RunRecord) =>
    JSON.stringify([{ ...experiment, name: undefined, gameTimeout: undefined }, rules?.hash]);
  if (question(run) !== question(next.run)) return false;
  const figures = ({ run: { study }, winRates, metrics, repeats = [] }: Results): unknown[] => [
    study,
    winRates,
    metrics,
    repeats.map(figures),
  ];
  try {
    return JSON.stringify(figures(storedResults(folder, run))) === JSON.stringify(figures(next));
  } catch (error) {
    // Damaged figures are no loss, now that the same inputs have made them again.
    if (error instanceof InputError) return true;
    throw error;
  }
}

function archiveOf(folder: string, run: RunRecord): Uint8Array {
  const files: Files = { [TIME_FILE]: Buffer.from(`${writtenAt(folder)}\n`) };
  for (const name of [RUN_FILE, ...(run.files ?? [])].filter((own) => !NOT_KEPT.test(own))) {
    const content = contentOf(folder, name);
    if (content !== undefined) files[name] = content;
  }
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  files[PACKED_RESULTS] = brotliCompressSync(contentOf(folder, RESULTS_FILE) ?? '', { params });
  // Release 0.1.0 stored no inputs, but those that have not changed yet can still be saved.
  if (run.rules?.files) files[INPUTS_FILE] ??= packInputs(readInputs(run.rules, resolve(folder, run.folder ?? '.')));
  return zipped(files);
}

/** Deletes all earlier runs but the newest `keep`, and gives their numbers. The oldest go first, in case it is cut short. */
export function prune(path: string, keep: number): number[] {
  const folder = new ResultsFolder(existingFolder(path), 'report');
  try {
    openRun(folder.path);
    const numbers = keptNumbers(folder.path);
    const old = numbers.slice(0, Math.max(0, numbers.length - keep));
    for (const number of old)
      for (const ending of ['html', 'zip']) remove(join(folder.path, entryPath(number, ending)));
    return old;
  } finally {
    folder.release();
  }
}
