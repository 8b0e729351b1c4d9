import { unknownName } from '../engine/nearest.ts';
import { InputError } from '../input/problems.ts';
import type { Progress } from '../play/runner.ts';

const MOST_WORKERS = 1024;

export interface RunOptions {
  /** How many threads play. Default: one for each core. */
  workers?: number;
  /** The address of a Redis server, such as `redis://host:6379`. Its workers then play, in place of threads here. */
  queue?: string;
  /** The folder to write results to, and to resume from. Without it, nothing is written. */
  out?: string;
  /** Stops the run. Finished work is kept in `out`. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Also writes games.csv, a row for each game. */
  gamesCsv?: boolean;
  /** False skips the charts and the report. */
  report?: boolean;
}

const OPTIONS: (keyof RunOptions)[] = ['workers', 'queue', 'out', 'signal', 'onProgress', 'gamesCsv', 'report'];

/** For callers without types, to whom `{ games: 5 }` would otherwise seem to work. */
export function checkOptionNames(options: RunOptions): void {
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name as keyof RunOptions));
  if (unknown !== undefined) throw new InputError(unknownName('option', unknown, OPTIONS));
}

export function checkOptions({ workers, gamesCsv, out }: RunOptions): void {
  checkWorkers(workers);
  if (out !== undefined && (typeof out !== 'string' || out === '')) throw new InputError('out must name a folder.');
  if (gamesCsv && out === undefined) throw new InputError('gamesCsv needs a folder to write to: give out.');
}

export function checkWorkers(workers: number | undefined): void {
  if (workers === undefined || (Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS)) return;
  throw new InputError(`workers must be a whole number from 1 to ${MOST_WORKERS}, not ${workers}.`);
}
