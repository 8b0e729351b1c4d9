// What a study is, and all that it may use. docs/developing.md has the recipe for a new one.

import type { z } from 'zod';
import type { TaskRunner } from '../agents/training/course.ts';
import type { Scalar } from '../engine/params.ts';
import type { Conclusion, Results } from '../findings/results.ts';
import type { Experiment } from '../input/experiment.ts';
import type { VariantReader } from '../input/read-variant.ts';
import type { CheckedVariant, Patch, Variant } from '../input/variants.ts';
import type { Written } from '../input/written.ts';
import type { Job } from '../play/batch.ts';
import type { Totals, VariantTally } from '../play/run-tallies.ts';
import type { Section, StudyView } from '../report/content.ts';
import type { CsvTable, OutputFile } from '../report/csv.ts';

/**
 * `Plan` is the question as plain data, which can be put to any variant. `Found` is stored as `run.study`, and `Rows`
 * are its tables by their key in the results. Both name the study's key as their `kind`.
 */
export interface Study<Input = unknown, Shape = unknown, Plan = unknown, Found = unknown, Rows = object> {
  schema: z.ZodType<Shape, Input>;
  /** It asks the rest of the experiment several times, so it stands beside another study. It is read after that one. */
  repeats?: boolean;
  /** Why a key makes no sense beside this study, as a sentence. */
  refuses?: { precision?: string; expect?: string; crossCheck?: string };
  /** A doubt that a report need no longer raise once this study has been run. */
  settles?: 'players' | 'rules';
  /** It plays too many variants to train players for each, so `trained` means those of its base. */
  trainsOnce?: boolean;
  /**
   * Called once the key fits its schema and the base is sound. `undefined` means that a problem was reported. A study
   * that `repeats` is also given the plan of the one that it repeats.
   */
  read(
    shape: Shape,
    written: Written,
    base: CheckedVariant,
    reader: VariantReader,
    repeated?: object,
  ): Promise<Plan | undefined>;
  run(plan: Plan, scope: Scope): Promise<Findings<Found, Rows>>;
  tables?: { [Key in keyof Rows]: Rows[Key] extends readonly (infer Row)[] | undefined ? CsvTable<Row> : never };
  /** Files other than its tables. */
  files?(record: Found, results: Results & Rows): OutputFile[];
  /** Its answer, tables and charts. `viewOf` gives those of a repeat's own study. */
  view?(record: Found, results: Results & Rows, viewOf: (repeat: Results) => StudyView | undefined): StudyView;
  /** The settings that its answer advises, which the workbench applies with one click. Empty if it advises no change. */
  advises?(record: Found, results: Results & Rows): { path: string; from?: Scalar; to: Scalar }[];
  /** Sections that follow the answer of whichever study was repeated. */
  checks?(results: Results & Rows): Section[];
}

/** Gives a study its types. */
export function defineStudy<Input, Shape, Plan, Found = never, Rows = Record<never, never>>(
  study: Study<Input, Shape, Plan, Found, Rows>,
): Study<Input, Shape, Plan, Found, Rows> {
  return study;
}

/** What a study hands back. The results of its repeats are added for it. */
export interface Findings<Found = unknown, Rows = object> {
  record?: Found;
  tables?: Rows;
  /** What is compared between runs. The default is each side's standing against a fair share, in each detailed variant. */
  conclusions?: Conclusion[];
  /** The names of the variants that `expect` tests. The default is the detailed ones. */
  subjects?: string[];
  /** The names of the detailed variants that the results describe, if not all. The rest count as steps of a search. */
  featured?: string[];
  /** Its figures each draw on several variants, so it warns of too few games itself. */
  poolsVariants?: boolean;
}

/** The rest of the experiment, to be asked again. */
export interface Repeat {
  name: string;
  /** The folder that holds this study's repeats. Each gets a folder of its own there. */
  folder: string;
  /** Laid over the base, under whatever the other study changes. */
  patch: Patch;
  /** Keys of the experiment that differ in this repeat. */
  keys?: Partial<Experiment>;
}

/**
 * Where a study plays: on one base variant, with tallies of its own. To resume, a study is simply run again and given
 * its earlier answers, so its choices must rest on nothing but its plan and what the scope returns.
 */
export interface Scope {
  readonly experiment: Experiment;
  /** Other variants are made from it with `patched`. */
  readonly base: CheckedVariant;
  /** Says how many games the study is expected to play, for the progress bar. */
  plan(games: number): void;
  /**
   * Plays whichever of the jobs' games are new, on all cores, and gives each variant's totals so far, by job. A name
   * stands for one variant, with the same measures and partners every time. Await one call before making the next.
   */
  play(jobs: readonly Job[]): Promise<Totals[][]>;
  /** Where to train players on a variant's rules. Trainings of one `name` meet the same dice in every variant. */
  training(variant: Variant, name: string): TaskRunner;
  /** Every variant's whole tally. Only for after the last `play`: in a resumed run it is ahead of the study. */
  tallied(): VariantTally[];
  /** Tells the reader something that changes how the figures should be read, in whole sentences. */
  warn(warning: string): void;
  /**
   * For a study that `repeats`: runs the rest of the experiment for each entry, in a scope of its own. `undefined`
   * stands for the experiment as it is, whose results become those of this scope.
   */
  repeat(repeats: readonly (Repeat | undefined)[]): Promise<Results[]>;
}
