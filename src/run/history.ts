// Reading stored runs: listing them, comparing two, and reporting on them. Nothing here runs a user's code.

import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasFigures, type Results } from '../findings/results.ts';
import { InputError } from '../input/problems.ts';
import { answerOf } from '../report/answer.ts';
import { briefly, changedInputs, type InputChange } from '../report/changed-inputs.ts';
import { type Movement, movedFigures } from '../report/moved-figures.ts';
import { counted } from '../report/numbers.ts';
import { entryPath, keptNumbers, openNumber, openStored, type StoredRun } from '../store/history.ts';
import { checkShape } from '../store/run-shape.ts';
import { RUN_FILE } from '../store/stored-run.ts';
import { presentationOf, studiesOf } from '../studies/index.ts';

export interface ListedRun {
  number: number;
  isLatest: boolean;
  /** In ISO 8601. Empty if it cannot be opened. */
  when: string;
  /** The first few changes since the run before it in the list. */
  changes: string[];
  /** The first sentence of its answer, or why it cannot be opened. */
  answer: string;
  /** The size of its archive. The latest has none. */
  bytes: number;
}

export interface RunDiff extends Movement {
  /** The runs, each as a command would name it, and when they were made. */
  before: string;
  after: string;
  when: [before: string, after: string];
  changes: InputChange[];
  answers: [before: string, after: string];
  /** All of it in one line. */
  summary: string;
}

function resultsOf(stored: StoredRun): Results {
  const { folder, number, isLatest, run } = stored;
  checkShape(run, join(folder, isLatest ? RUN_FILE : entryPath(number)));
  return stored.results();
}

async function presented(results: Results) {
  return presentationOf(results, await studiesOf(results.run.experiment));
}

async function headlineOf(results: Results): Promise<string> {
  const { headline } = (await presented(results)).view?.answer ?? answerOf(results);
  return results.run.complete ? headline : `(Unfinished) ${headline}`;
}

/** Oldest first, and the latest last. */
export async function listRuns(path: string): Promise<ListedRun[]> {
  const { folder } = openStored(path);
  const kept = keptNumbers(folder);
  const listed: ListedRun[] = [];
  let previous: StoredRun | undefined;
  for (const number of [...kept, (kept.at(-1) ?? 0) + 1]) {
    const isLatest = !kept.includes(number);
    const bytes = isLatest ? 0 : statSync(join(folder, entryPath(number))).size;
    try {
      const stored = openNumber(folder, number);
      const answer = await headlineOf(resultsOf(stored));
      const changes = previous === undefined ? [] : briefly(changedInputs(previous, stored), 3);
      listed.push({ number, isLatest, when: stored.when, changes, answer, bytes });
      previous = stored;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      listed.push({ number, isLatest, when: '', changes: [], answer: error.message, bytes });
    }
  }
  return listed;
}

/** A run against the one before it, or against `other`: a run's number, or other results. The earlier is put first. */
export async function diffRuns(path: string, other?: string): Promise<RunDiff> {
  const own = openStored(path);
  const number = other === undefined || existsSync(other) ? undefined : /^@?(\d+)$/.exec(other)?.[1];
  const second =
    other === undefined ? runBefore(own) : number === undefined ? openStored(other) : openNumber(own.folder, +number);
  const isEarlier = own.folder === second.folder ? own.number < second.number : own.when < second.when;
  const [before, after] = isEarlier ? [own, second] : [second, own];
  const [old, now] = [before, after].map(resultsOf);
  const changes = changedInputs(before, after);
  const movement = movedFigures(old, now);
  return {
    before: before.name,
    after: after.name,
    when: [before.when, after.when],
    changes,
    answers: [await headlineOf(old), await headlineOf(now)],
    ...movement,
    summary: summaryOf(changes, movement),
  };
}

function runBefore({ name, folder, number }: StoredRun): StoredRun {
  const earlier = keptNumbers(folder).findLast((kept) => kept < number);
  if (earlier !== undefined) return openNumber(folder, earlier);
  throw new InputError(
    `${name} has no earlier run to compare with. Change something and run again, or name a second results folder.`,
  );
}

function summaryOf(changes: readonly InputChange[], { moved, compared }: Movement): string {
  const cause = briefly(changes, 2).join('; ') || 'no input changed';
  if (compared === 0) return `${cause}. The two runs have no figure in common.`;
  if (moved.length === 0) return `${cause}. No figure moved by more than luck.`;
  const [first, ...rest] = moved;
  const more = rest.length === 0 ? '' : `, and ${counted(rest.length, 'other figure')} moved`;
  const lead = first.isMain ? 'By more than luck,' : 'No win rate or answer clearly moved, but';
  return `${cause}. ${lead} ${first.text}${more}.`;
}

/** The line that ends a run which has just put another into the history. There is none if that one is damaged. */
export async function sinceLastRun(folder: string): Promise<string | undefined> {
  try {
    return `Since the last run: ${(await diffRuns(folder)).summary}`;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function reportable(path: string) {
  const stored = openStored(path);
  const results = resultsOf(stored);
  if (!hasFigures(results)) throw new InputError(`${stored.name} holds no finished game to report on.`);
  return { ...stored, results, presentation: await presented(results) };
}

/** The page of any one run, kept or latest. */
export async function runReport(path: string): Promise<string> {
  const { results, presentation } = await reportable(path);
  const files = await (await import('../report/report-files.ts')).reportFiles(results, presentation);
  return files.find((file) => file.path === 'report.html')?.content as string;
}

/** One page for a publisher, from several runs. The warnings are in it too. */
export async function reportOfSeveral(paths: readonly string[]): Promise<{ html: string; warnings: string[] }> {
  const questions = [];
  for (const path of paths) questions.push(await reportable(path));
  return (await import('../report/questions.tsx')).questionsPage(questions);
}
