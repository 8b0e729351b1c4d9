import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { type AnyGame, sidesOf } from '../engine/game.ts';
import type { Results } from '../findings/results.ts';
import type { LoadedExperiment } from '../input/experiment.ts';
import type { Flags } from '../input/read-flags.ts';
import { type Variant, variantValues } from '../input/variants.ts';
import type { Progress, Runner } from '../play/runner.ts';
import { wilson } from '../stats/intervals.ts';
import { remarkOf, type TaskContext } from './events.ts';
import { loadExperiment } from './load-experiment.ts';
import { type FinishedRun, type LoadedRunOptions, runLoaded } from './run.ts';
import type { ExperimentInput } from './schema.ts';

const BUSY_MILLIS = 200;
const QUIET_MILLIS = 1000;
const MOST_VARIANTS = 12;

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
  /** One line on what changed since the run before, and what moved. */
  since?: string;
}

const load = ({ source, flags }: ExperimentRequest, task: TaskContext) =>
  loadExperiment(source, flags, task.hangsAfter);

/** Loads and plays an experiment, and tells of its progress and notes. */
export async function playExperiment(request: RunRequest, task: TaskContext): Promise<FinishedRun> {
  const { source, flags, ...options } = request;
  // On a large computer Node lets its heap grow fourfold between clean-ups, which a big sweep's rows would fill.
  setFlagsFromString('--heap-growing-percent=50');
  const loaded = await load(request, task);
  const progress = new ProgressTeller(loaded, task.emit);
  return runLoaded(loaded, {
    ...options,
    out: options.out ?? join('results', loaded.experiment.name),
    signal: task.stopSignal(),
    onStart: (runner) => progress.follow(runner),
    onProgress: (now) => progress.update(now),
    onNote: (text) => task.emit({ type: 'note', text }),
  }).finally(() => progress.stop());
}

/** Turns a runner's progress into events, at a pace that a reader can keep up with. */
class ProgressTeller {
  private readonly games: LoadedExperiment['games'];
  private readonly emit: TaskContext['emit'];
  private readonly sides = new WeakMap<Variant, string[]>();
  /** Slow games bring no news, and a reader must be able to say so. */
  private readonly timer = setInterval(() => this.tell(), QUIET_MILLIS).unref();
  private runner: Runner | undefined;
  private progress: Progress | undefined;
  private hasAnyEnded = false;
  private toldAt = -Infinity;

  constructor({ games }: LoadedExperiment, emit: TaskContext['emit']) {
    this.games = games;
    this.emit = emit;
  }

  follow(runner: Runner): void {
    this.runner = runner;
  }

  update(progress: Progress): void {
    this.progress = progress;
    if (progress.done < progress.total && performance.now() - this.toldAt < BUSY_MILLIS) return;
    this.tell();
    if (progress.done === progress.total) this.progress = undefined;
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private tell(): void {
    if (this.progress === undefined) return;
    this.toldAt = performance.now();
    this.timer.refresh();
    const played = (this.runner?.latest ?? []).flat().filter(({ tally }) => tally.counts.games > 0);
    // Games of training are finished without a tally.
    this.hasAnyEnded ||=
      played.length === 0 ? this.progress.done > 0 : played.some(({ tally }) => tally.firstEnded !== undefined);
    const winRates = played.slice(0, MOST_VARIANTS).flatMap(({ variant, tally: { counts } }) =>
      this.sidesIn(variant).map((side, index) => {
        const [wins, games] = [counts.wins[index], counts.games];
        return { variant: variant.name, side, games, winRate: wins / games, ...wilson(wins, games) };
      }),
    );
    this.emit({ type: 'progress', ...this.progress, hasAnyEnded: this.hasAnyEnded, winRates });
  }

  private sidesIn(variant: Variant): string[] {
    const game = this.games.get(variant.game) as AnyGame;
    const sides = this.sides.get(variant) ?? sidesOf(game, variantValues(game, variant)).map(({ name }) => name);
    this.sides.set(variant, sides);
    return sides;
  }
}

export function emitWarnings({ results, folder }: FinishedRun, task: TaskContext): void {
  // With no game finished there are no figures to warn of.
  if (folder !== undefined) for (const text of results.run.warnings) task.emit({ type: 'warning', ...remarkOf(text) });
}

function failuresIn({ run, repeats = [] }: Results): Results['run']['failures'] {
  return [...run.failures, ...repeats.flatMap(failuresIn)];
}

/** A task: a whole run. */
export async function run(request: RunRequest, task: TaskContext): Promise<RunEnd> {
  const finished = await playExperiment(request, task);
  const { results, folder, stop, since } = finished;
  emitWarnings(finished, task);
  const threw = failuresIn(results)
    .slice(0, 1)
    .map(({ game, variant, message, at }) => {
      return `Game ${game} of "${variant}" threw: ${message}${at === undefined ? '' : `\n  at ${at}`}`;
    });
  const faults = [...(stop?.halt === undefined ? [] : [stop.message]), ...threw];
  for (const text of faults) task.emit({ type: 'problem', ...remarkOf(text) });
  if (stop !== undefined && stop.halt === undefined) return { folder, status: 'stopped' };
  return { folder, status: faults.length > 0 ? 'fault' : 'complete', ...(since && { since }) };
}

/** A task: reads an experiment and its files, and plays nothing. */
export async function read(request: ExperimentRequest, task: TaskContext) {
  const { experiment, rules, warnings } = await load(request, task);
  for (const text of warnings) task.emit({ type: 'warning', ...remarkOf(text) });
  return { experiment, rules };
}
