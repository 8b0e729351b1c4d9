import { createHash } from 'node:crypto';
import { agentLabel } from '../agents/spec.ts';
import type { TaskRunner } from '../agents/training/course.ts';
import { runKey } from '../engine/seed.ts';
import type { Repeated, Results } from '../findings/results.ts';
import type { Experiment, LoadedExperiment } from '../input/experiment.ts';
import type { Measure } from '../input/measures.ts';
import { InputError } from '../input/problems.ts';
import { folderName } from '../input/text-file.ts';
import { type CheckedVariant, patched, type Variant } from '../input/variants.ts';
import type { Job } from '../play/batch.ts';
import type { Totals, VariantTally } from '../play/run-tallies.ts';
import { type Runner, Stopped } from '../play/runner.ts';
import type { Summary } from '../stats/sample.ts';
import { playEnough, widestWinRate } from '../studies/common/precision.ts';
import { type LoadedStudies, planOf, studiesOf } from '../studies/index.ts';
import type { Findings, Repeat, Scope } from '../studies/study.ts';
import { assemble, type Played } from './assemble.ts';
import { TrainedPlayers } from './trained-players.ts';

/** Curves by round of more variants than this could not be read, and would fill the memory. */
const MOST_WITH_CURVES = 50;

export interface Ended {
  results: Results;
  /** What cut it short. */
  stop?: Stopped;
}

/** What all the scopes of one run share. */
interface Shared {
  loaded: LoadedExperiment;
  runner: Runner;
  studies: LoadedStudies;
}

/** Runs the experiment's studies, each within the one that repeats it. */
export async function runStudies(loaded: LoadedExperiment, runner: Runner): Promise<Ended> {
  const { experiment, base } = loaded;
  const shared = { loaded, runner, studies: await studiesOf(experiment) };
  return new RunScope(shared, { experiment, base, path: '', expect: (games) => runner.plan(games) }).run();
}

interface Place {
  experiment: Experiment;
  base: CheckedVariant;
  /** Its folder within the results. Its tallies and its resuming are keyed by this. */
  path: string;
  /** Told how many games this scope and all within it will play. */
  expect(games: number): void;
}

class RunScope implements Scope, Played {
  readonly experiment: Experiment;
  readonly base: CheckedVariant;
  readonly warnings: string[] = [];
  readonly measures = new Map<string, { measure: Measure; seen: boolean }>();
  readonly expected = new Map<string, Summary[]>();
  readonly repeats: (Results & Repeated)[] = [];
  own: Results | undefined;
  private readonly shared: Shared;
  private readonly place: Place;
  private readonly trained: TrainedPlayers;
  /** The key of its study: the outermost that the experiment still has. */
  private readonly key: string | undefined;

  constructor(shared: Shared, place: Place) {
    this.shared = shared;
    this.place = place;
    this.experiment = place.experiment;
    this.base = place.base;
    this.key = [...shared.studies.keys()].find((key) => planOf(place.experiment, key) !== undefined);
    const { trainsOnce = false } = shared.studies.get(this.key ?? '') ?? {};
    this.trained = new TrainedPlayers(this, (games) => shared.runner.planTraining(games), trainsOnce);
  }

  async run(): Promise<Ended> {
    const end = await this.findings().catch((error) => {
      if (!(error instanceof Stopped)) throw error;
      if (error.halt?.kind === 'input') throw new InputError(error.message);
      return error;
    });
    return { results: assemble(this.shared.loaded, this, end), stop: end instanceof Stopped ? end : undefined };
  }

  plan(games: number): void {
    this.place.expect(games);
  }

  async play(jobs: readonly Job[]): Promise<Totals[][]> {
    const extra = (this.experiment.expect ?? []).map(({ measure }) => measure);
    const rounds = jobs.reduce((sum, job) => sum + (job.detailed ?? job.variants.length), 0) <= MOST_WITH_CURVES;
    const full = jobs.map((job) => ({ rounds, ...job, measures: [...(job.measures ?? []), ...extra] }));
    const answer = await this.trained.play(full, (seated) =>
      this.shared.runner.play(seated, this.place.path, this.experiment.seed),
    );
    for (const [at, { variants, measures }] of full.entries()) {
      for (const [index, totals] of answer[at].entries()) {
        this.expected.set(variants[index].name, totals.measures.slice(measures.length - extra.length));
        for (const [which, summary] of totals.measures.entries()) this.note(measures[which], summary);
      }
    }
    return answer;
  }

  training(variant: Variant, name: string): TaskRunner {
    const { runner } = this.shared;
    const id = JSON.stringify([this.place.path, name, variant.game, variant.patch, variant.agents]);
    const prefix = createHash('sha1').update(id).digest('base64');
    return {
      name,
      key: runKey(this.experiment.seed),
      run: (tasks) => runner.runTasks(variant, tasks),
      keep: (step, work) => runner.keep(`${prefix} ${step}`, work),
    };
  }

  tallied(): VariantTally[] {
    return this.shared.runner.tallies.tallied(this.place.path).map((tallied) => this.trained.withSpread(tallied));
  }

  warn(warning: string): void {
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }

  async repeat(repeats: readonly (Repeat | undefined)[]): Promise<Results[]> {
    const by = this.key as string;
    const all: Results[] = [];
    let played = 0;
    for (const [index, repeat] of repeats.entries()) {
      const base = repeat === undefined ? this.base : this.baseOf(repeat);
      const folder = repeat && this.freeFolder(repeat);
      const path = [this.place.path, folder].filter(Boolean).join('/');
      const experiment = { ...this.experiment, ...repeat?.keys, [by]: undefined, base: base.variant };
      // Those still to come are taken to be as long as this one.
      const expect = (games: number) => this.plan(played + games * (repeats.length - index));
      const { results, stop } = await new RunScope(this.shared, { experiment, base, path, expect }).run();
      if (repeat === undefined) this.own = results;
      else {
        const agent = [...new Set(base.variant.agents.map(agentLabel))].join(', ');
        this.repeats.push({ ...results, by, name: repeat.name, agent, folder: folder as string });
      }
      if (stop !== undefined) throw stop;
      played += gamesIn(results);
      all.push(results);
    }
    return all;
  }

  private async findings(): Promise<Findings> {
    const { key, experiment } = this;
    const study = key === undefined ? undefined : this.shared.studies.get(key);
    if (study !== undefined) return study.run(planOf(experiment, key as string), this);
    await playEnough(this, [{ variants: [experiment.base] }], widestWinRate);
    return {};
  }

  private baseOf({ name, patch }: Repeat): CheckedVariant {
    const base = patched({ ...this.base, base: undefined }, this.base.variant.name, patch);
    if ('reason' in base) throw new InputError(`"${name}" cannot be played. ${base.reason}`);
    return base;
  }

  /** Distinct even on a file system that ignores letter case. */
  private freeFolder(repeat: Repeat): string {
    const stem = `${repeat.folder}/${folderName(repeat.name)}`;
    const isTaken = (name: string) => this.repeats.some(({ folder }) => folder.toLowerCase() === name.toLowerCase());
    let name = stem;
    for (let copy = 2; isTaken(name); copy++) name = `${stem}-${copy}`;
    return name;
  }

  private note(measure: Measure, { mean, variance }: Summary): void {
    const key = JSON.stringify(measure);
    if (!this.measures.get(key)?.seen) this.measures.set(key, { measure, seen: mean !== 0 || variance !== 0 });
  }
}

function gamesIn({ run, repeats = [] }: Results): number {
  const own = run.variants.flatMap(({ played }) => played).reduce((sum, [from, to]) => sum + to - from, 0);
  return repeats.reduce((sum, repeat) => sum + gamesIn(repeat), own);
}
