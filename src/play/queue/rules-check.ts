import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { staleRules } from '../../input/rules-stamp.ts';
import { codeFilesOf } from '../seating.ts';
import { type BatchData, type RunInfo, SOFTWARE } from './run-registry.ts';

/** Why a worker that was started in `home` may not play this run, if it may not. It runs none of the files. */
export function objectionToRun({ software, conditions }: RunInfo, home: string): string | undefined {
  if (software !== SOFTWARE) return `it has ${SOFTWARE}, and the run has ${software}`;
  const folder = resolve(home, conditions.folder);
  const outside = Object.keys(conditions.rules.files).find((file) => !isUnder(home, resolve(folder, file)));
  if (outside !== undefined) return `${outside} is outside the folder that the worker was started in`;
  const stale = staleRules(conditions.rules, folder);
  return stale === undefined ? undefined : `its rules are not the run's: ${stale}`;
}

/** A batch may name only the files that were checked when the worker joined. */
export function objectionToBatch({ jobs }: BatchData, { conditions }: RunInfo): string | undefined {
  const files = jobs.flatMap(({ variants }) => variants.flatMap(codeFilesOf));
  const unchecked = files.find((file) => !Object.hasOwn(conditions.rules.files, file));
  return unchecked === undefined ? undefined : `${unchecked} is not among the run's rules`;
}

function isUnder(home: string, file: string): boolean {
  const contains = (folder: string, path: string) => {
    const way = relative(folder, path);
    return way.split(sep)[0] !== '..' && !isAbsolute(way);
  };
  if (!contains(home, file)) return false;
  try {
    return contains(realpathSync(home), realpathSync(file));
  } catch {
    // It is missing, which the rules' stamp will say.
    return true;
  }
}
