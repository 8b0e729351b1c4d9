import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { hasFigures, type Results } from '../findings/results.ts';
import type { Experiment, LoadedExperiment } from '../input/experiment.ts';
import { InputError } from '../input/problems.ts';
import { CODE_FILE } from '../input/text-file.ts';
import { type Conditions, NODE_MAJOR, type WorkerPool } from '../play/batch.ts';
import { Checkpoint, type RunIdentity } from '../play/checkpoint.ts';
import { EarlierGames } from '../play/earlier-games.ts';
import { Runner, type RunnerOptions, type Stopped } from '../play/runner.ts';
import { INPUTS_FILE, type Inputs, readInputs } from '../store/kept-inputs.ts';
import { ResultsFolder } from '../store/results-folder.ts';
import { RUN_FILE } from '../store/stored-run.ts';
import { version } from '../version.ts';
import { checkOptions, type RunOptions } from './options.ts';
import { type Published, publish } from './publish.ts';
import { runStudies } from './scope.ts';

const TALLIES_FILE = '.tallies';

export interface LoadedRunOptions extends RunOptions {
  /** The command line, for the record. */
  command?: string;
  /** Told of what bears on this attempt but not on its results, such as a checkpoint that could not be used. */
  onNote?: (note: string) => void;
  /** Given the runner before any game, for a look at its tallies as they grow. */
  onStart?: (runner: Runner) => void;
  /** Plays the batches in place of a new pool of threads. It is closed when the games are over. */
  pool?: WorkerPool;
}

export interface FinishedRun {
  results: Results;
  /** Where the results were written. */
  folder?: string;
  /** What cut the run short. */
  stop?: Stopped;
  /** One line on what changed since the finished run that was in the folder, and what moved. */
  since?: string;
}

/** Plays the study, resuming if it can, and writes what it found. */
export async function runLoaded(loaded: LoadedExperiment, options: LoadedRunOptions): Promise<FinishedRun> {
  checkOptions(options);
  if (options.out === undefined) return play(loaded, options, {});

  const { report = true, gamesCsv = false } = options;
  const folder = new ResultsFolder(options.out);
  try {
    // The other names are known only at the end; these spare most users a wasted run.
    folder.checkFree([RUN_FILE, 'win-rates.csv', INPUTS_FILE, ...(report ? ['report.html', 'report.md'] : [])]);
    const inputs = inputsOf(loaded);
    const checkpoint = new Checkpoint(folder.work, identityOf(loaded, gamesCsv));
    for (const note of checkpoint.notes) options.onNote?.(note);
    const earlier = EarlierGames.open(join(folder.path, TALLIES_FILE), conditionsOf(loaded, gamesCsv));
    const { results, stop } = await play(loaded, options, { checkpoint, earlier });
    if (!hasFigures(results) && results.run.variants.length === 0 && results.repeats === undefined)
      return { results, stop };

    const gameLines = gamesCsv ? checkpoint.gameLines : undefined;
    const isReported = report && hasFigures(results);
    const highlights = isReported ? await replayHighlights(loaded, results, options) : undefined;
    for (const fault of highlights?.faults ?? []) options.onNote?.(fault);
    const written = await publish(folder, {
      loaded,
      results: { ...results, highlights },
      report: isReported,
      gameLines,
      inputs,
    });
    if (stop === undefined) {
      earlier?.save();
      checkpoint.discard();
    }
    return { results, stop, folder: written.path, since: await sinceLine(written) };
  } finally {
    folder.release();
  }
}

/** The charts' library loads while other threads play the games again. */
async function replayHighlights(loaded: LoadedExperiment, results: Results, options: LoadedRunOptions) {
  const { highlightsOf } = await import('../replay/highlights.ts');
  const [highlights] = await Promise.all([highlightsOf(loaded, results, options), import('../report/report-files.ts')]);
  return highlights;
}

/** Read at the start, since the user may edit them while the games are played. */
function inputsOf({ rules, folder, sources }: LoadedExperiment): Inputs {
  return new Map([...(sources ?? []), ...readInputs(rules, folder)]);
}

async function sinceLine({ path, earlier }: Published): Promise<string | undefined> {
  if (earlier === 'same') return 'Since the last run: nothing changed.';
  return earlier && (await import('./history.ts')).sinceLastRun(path);
}

async function play(
  loaded: LoadedExperiment,
  options: LoadedRunOptions,
  { checkpoint, earlier }: Pick<RunnerOptions, 'checkpoint' | 'earlier'>,
): Promise<FinishedRun> {
  const { experiment } = loaded;
  const { signal, onProgress, gamesCsv = false } = options;
  const conditions = conditionsOf(loaded, gamesCsv);
  const pool = options.pool ?? (await openPool(experiment, conditions, options));
  try {
    const runner = new Runner({ pool, conditions, checkpoint, earlier, signal, onProgress });
    options.onStart?.(runner);
    const { results, stop } = await runStudies(loaded, runner);
    results.run.command = options.command;
    return { results, stop };
  } catch (error) {
    if (error instanceof InputError) checkpoint?.discard();
    throw error;
  } finally {
    await pool.close();
  }
}

function conditionsOf({ experiment, folder, rules }: LoadedExperiment, listGames: boolean): Conditions {
  const { seed, maxSteps, gameTimeout } = experiment;
  return { folder, rules, seed, maxSteps, gameTimeout, listGames };
}

async function openPool(
  experiment: Experiment,
  conditions: Conditions,
  options: LoadedRunOptions,
): Promise<WorkerPool> {
  const { queue, workers, onNote: note = () => {} } = options;
  if (queue === undefined) {
    const threads = workers ?? Math.min(availableParallelism(), experiment.games);
    const hasUsersCode = Object.keys(conditions.rules.files).some((file) => CODE_FILE.test(file));
    if (hasUsersCode) return new (await import('../play/child-threads.ts')).ChildThreads(threads);
    return new (await import('../play/threads.ts')).Threads(threads);
  }
  if (workers !== undefined) note('With a queue, no game is played here: give --workers to each worker instead.');
  const { openQueue } = await import('../play/queue/index.ts');
  return openQueue(queue, { name: experiment.name, conditions, note });
}

/** A new title or a longer gameTimeout changes no game, so the run may go on. */
function identityOf({ experiment, rules }: LoadedExperiment, gamesCsv: boolean): RunIdentity {
  const played = [{ ...experiment, title: undefined, gameTimeout: undefined }, gamesCsv];
  return {
    rules: `${rules.hash} in evenkeel ${version} on Node ${NODE_MAJOR}`,
    experiment: createHash('sha256').update(JSON.stringify(played)).digest('hex'),
  };
}
