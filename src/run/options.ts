import type { Progress } from '../runner/runner.ts';

export interface RunOptions {
  /** How many threads play. Default: one for each core. */
  workers?: number;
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
