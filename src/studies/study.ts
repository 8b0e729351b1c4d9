import type { z } from 'zod';
import type { AnyGame } from '../engine/game.ts';
import type { Conclusion } from '../findings/results.ts';
import type { StudyTables } from '../findings/study-rows.ts';
import type { Experiment, Measure } from '../input/experiment.ts';
import type { CheckedVariant, VariantReader } from '../input/read-variant.ts';
import type { Written } from '../input/written.ts';
import type { Job } from '../play/batch.ts';
import type { Totals, VariantTally } from '../play/run-tallies.ts';
import type { Runner } from '../play/runner.ts';
import type { Summary } from '../stats/sample.ts';
import type { StudyRecord } from './index.ts';

/** What a study hands back. */
export interface Findings {
  tables?: StudyTables;
  record?: StudyRecord;
  /** What a cross-check compares. The default is each side's standing against a fair share, in each detailed variant. */
  conclusions?: Conclusion[];
  /** The names of the variants that `expect` tests. The default is the detailed ones. */
  subjects?: string[];
  /** Its figures each draw on several variants, so it warns of too few games itself. */
  poolsVariants?: boolean;
}

/** Where a study's games are kept and counted: the run's own, or one repeat's. */
export interface Place {
  runner: Runner;
  scope: string;
  /** How many times the study is still to be played, this one included. */
  times: number;
}

/**
 * All that a study may use. To resume, a study is simply run again and given its earlier answers, so its choices must
 * rest on nothing but the experiment and what `play` returns.
 */
export class Scope {
  readonly experiment: Experiment;
  readonly games: ReadonlyMap<string, AnyGame>;
  readonly warnings: string[] = [];
  /** Every measure asked for, by its JSON, and whether any game has given it a value other than 0. */
  readonly measures = new Map<string, { measure: Measure; seen: boolean }>();
  /** By variant: the measures of `expect`, in its order. */
  readonly expected = new Map<string, Summary[]>();
  private readonly place: Place;
  private readonly gamesBefore: number;

  constructor(experiment: Experiment, games: ReadonlyMap<string, AnyGame>, place: Place) {
    this.experiment = experiment;
    this.games = games;
    this.place = place;
    this.gamesBefore = place.runner.tallies.gamesBefore(place.scope);
  }

  /** Says how many games the whole study is expected to play, for the progress bar. */
  plan(games: number): void {
    this.place.runner.plan(this.gamesBefore + games * this.place.times);
  }

  /**
   * Plays whichever of the jobs' games are new, on all cores, and gives each variant's totals so far, by job. A name
   * stands for one variant, with the same measures and partners every time. Await one call before making the next.
   */
  async play(jobs: readonly Job[]): Promise<Totals[][]> {
    const extra = (this.experiment.expect ?? []).map(({ measure }) => measure);
    const full = jobs.map((job) => ({ ...job, measures: [...(job.measures ?? []), ...extra] }));
    const answer = await this.place.runner.play(full, this.place.scope);
    for (const [at, { variants, measures }] of full.entries()) {
      for (const [index, totals] of answer[at].entries()) {
        this.expected.set(variants[index].name, totals.measures.slice(measures.length - extra.length));
        for (const [which, summary] of totals.measures.entries()) this.note(measures[which], summary);
      }
    }
    return answer;
  }

  /** Every variant's whole tally. Only for after the last `play`: in a resumed run it is ahead of the study. */
  tallied(): VariantTally[] {
    return this.place.runner.tallies.tallied(this.place.scope);
  }

  /** Tells the reader something that changes how the figures should be read, in whole sentences. */
  warn(warning: string): void {
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }

  private note(measure: Measure, { mean, variance }: Summary): void {
    const key = JSON.stringify(measure);
    if (!this.measures.get(key)?.seen) this.measures.set(key, { measure, seen: mean !== 0 || variance !== 0 });
  }
}

/** Reads one study's key into plain data that holds every variant it starts from, since a cross-check reads it again. */
export interface StudyReader<Shape, Plain> {
  schema: z.ZodType<Shape>;
  /** Why a key makes no sense beside this study, as a sentence. */
  refuses?: { precision?: string; expect?: string };
  /** Called once the key fits its schema and the base is sound. `undefined` means that a problem was reported. */
  read(shape: Shape, written: Written, base: CheckedVariant, variants: VariantReader): Promise<Plain | undefined>;
}
