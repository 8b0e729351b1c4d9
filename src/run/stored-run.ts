import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../experiment/input-error.ts';
import { staleRules } from '../experiment/rules-stamp.ts';
import { FORMAT, type RunRecord } from '../results/results.ts';

export const RUN_FILE = 'run.json';

/** The run stored in `folder`, or `undefined` if it holds no run.json of ours. */
export function storedRun(folder: string): RunRecord | undefined {
  try {
    const run = JSON.parse(readFileSync(join(folder, RUN_FILE), 'utf8').replace(/^\uFEFF/, ''));
    return typeof run?.format === 'number' && Array.isArray(run.variants) && run.experiment ? run : undefined;
  } catch {
    return undefined;
  }
}

/** Opens the results that a user names, by their folder or their run.json. */
export function openRun(path: string): { folder: string; run: RunRecord } {
  const folder = basename(path) === RUN_FILE ? dirname(path) : path;
  const run = storedRun(folder);
  if (run === undefined) {
    const cause = existsSync(join(folder, RUN_FILE)) ? `its ${RUN_FILE} is damaged` : `it has no ${RUN_FILE}`;
    throw new InputError(`${folder} holds no results: ${existsSync(folder) ? cause : 'there is no such folder'}.`);
  }
  if (run.format > FORMAT) {
    throw new InputError(
      `${folder} was written by evenkeel ${run.version}, which is newer than this one. Upgrade to open it.`,
    );
  }
  return { folder, run };
}

/** Where the run's game files are. If the results were moved away from them, they are looked for here too. */
export function rulesFolder(folder: string, run: RunRecord): string {
  const candidates = [resolve(folder, run.folder ?? '.'), process.cwd()];
  const found = candidates.find((candidate) => staleRules(run.rules, candidate) === undefined);
  if (found !== undefined) return found;
  const reason = staleRules(run.rules, candidates[0]);
  throw new InputError(
    `The rules are not those that ${folder} was played under, so its games would differ: ${reason}.`,
  );
}
