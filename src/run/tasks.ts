import { join } from 'node:path';
import type { Flags } from '../input/read-flags.ts';
import { remarkOf, type TaskContext } from './events.ts';
import { loadExperiment } from './load-experiment.ts';
import { type FinishedRun, type LoadedRunOptions, runLoaded } from './run.ts';
import type { ExperimentInput } from './schema.ts';

/** An experiment, as `evenkeel run` is given one. */
export interface ExperimentRequest {
  source: string | ExperimentInput;
  flags?: Flags;
}

/** `out` is `results/<name>` unless it is given. The same request resumes a run that was stopped. */
export type RunRequest = ExperimentRequest &
  Pick<LoadedRunOptions, 'workers' | 'queue' | 'out' | 'gamesCsv' | 'report' | 'command'>;

/** What is left to say of a run once its events are over. The figures are in its folder. */
export interface RunEnd {
  /** Missing if no game was finished. */
  folder?: string;
  status: 'complete' | 'stopped' | 'fault';
}

const load = ({ source, flags }: ExperimentRequest, task: TaskContext) =>
  loadExperiment(source, flags, task.hangsAfter);

/** Loads and plays an experiment, and tells of its progress and notes. */
export async function playExperiment(request: RunRequest, task: TaskContext): Promise<FinishedRun> {
  const { source, flags, ...options } = request;
  const loaded = await load(request, task);
  return runLoaded(loaded, {
    ...options,
    out: options.out ?? join('results', loaded.experiment.name),
    signal: task.stopSignal(),
    onProgress: (progress) => task.emit({ type: 'progress', ...progress, winRates: [] }),
    onNote: (text) => task.emit({ type: 'note', text }),
  });
}

export function emitWarnings({ results, folder }: FinishedRun, task: TaskContext): void {
  // With no game finished there are no figures to warn of.
  if (folder !== undefined) for (const text of results.run.warnings) task.emit({ type: 'warning', ...remarkOf(text) });
}

/** A task: a whole run. */
export async function run(request: RunRequest, task: TaskContext): Promise<RunEnd> {
  const finished = await playExperiment(request, task);
  const { results, folder, stop } = finished;
  emitWarnings(finished, task);
  const threw = results.run.failures.slice(0, 1).map(({ game, variant, message, at }) => {
    return `Game ${game} of "${variant}" threw: ${message}${at === undefined ? '' : `\n  at ${at}`}`;
  });
  const faults = [...(stop?.halt === undefined ? [] : [stop.message]), ...threw];
  for (const text of faults) task.emit({ type: 'problem', ...remarkOf(text) });
  if (stop !== undefined && stop.halt === undefined) return { folder, status: 'stopped' };
  return { folder, status: faults.length > 0 ? 'fault' : 'complete' };
}

/** A task: reads an experiment and its files, and plays nothing. */
export async function read(request: ExperimentRequest, task: TaskContext) {
  const { experiment, rules, warnings } = await load(request, task);
  for (const text of warnings) task.emit({ type: 'warning', ...remarkOf(text) });
  return { experiment, rules };
}
