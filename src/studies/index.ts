import { isCooperative } from '../findings/fairness.ts';
import type { Repeated, Results, RunRecord } from '../findings/results.ts';
import type { Experiment } from '../input/experiment.ts';
import { type Measure, ofTheParty } from '../input/measures.ts';
import type { Presentation, StudyView } from '../report/content.ts';
import { type CsvTable, type OutputFile, tableFiles } from '../report/csv.ts';
import { trainedSection } from './common/trained-view.ts';
import type { Study } from './study.ts';

/** Every study, by the key that the user writes. Those that repeat others come first, the outermost at the top. */
export const studies = {
  crossCheck: () => import('./cross-check/index.ts'),
  across: () => import('./across/index.ts'),
  compare: () => import('./compare/index.ts'),
  sweep: () => import('./sweep/index.ts'),
  tune: () => import('./tune/index.ts'),
  matchups: () => import('./matchups/index.ts'),
  price: () => import('./price/index.ts'),
  armies: () => import('./armies/index.ts'),
  impact: () => import('./impact/index.ts'),
  sensitivity: () => import('./sensitivity/index.ts'),
  train: () => import('./train/index.ts'),
  odds: () => import('./odds/index.ts'),
  playtests: () => import('./playtests/index.ts'),
};

export type LoadedStudies = ReadonlyMap<string, Study>;

/** Loads only those that are wanted, so that a plain run starts at once. */
export async function loadStudies(isWanted: (key: string) => boolean = () => true): Promise<LoadedStudies> {
  const wanted = Object.entries(studies).filter(([key]) => isWanted(key));
  return new Map(await Promise.all(wanted.map(async ([key, load]) => [key, (await load()).default as Study] as const)));
}

/** The studies that an experiment names, the outermost first. */
export function studiesOf(experiment: Experiment): Promise<LoadedStudies> {
  return loadStudies((key) => planOf(experiment, key) !== undefined);
}

/** A study that repeats others has its plan under its own key. */
export function planOf(experiment: Experiment, key: string): unknown {
  return experiment.study?.kind === key ? experiment.study : Reflect.get(experiment, key);
}

/** What the studies say of these results. A plain run has no view, nor has one that was cut short. */
export function presentationOf(results: Results, loaded: LoadedStudies): Presentation {
  const viewOf = (part: Results): StudyView | undefined => {
    const { study } = part.run;
    if (study === undefined) return undefined;
    const party = 'measure' in study && isCooperative(part) && { measure: ofTheParty(study.measure as Measure) };
    return loaded.get(study.kind)?.view?.({ ...study, ...party }, part, viewOf);
  };
  const used = [...loaded].flatMap(([key, study]) => (planOf(results.run.experiment, key) === undefined ? [] : study));
  return {
    view: viewOf(results),
    checks: [...used.flatMap((study) => study.checks?.(results) ?? []), ...trainedSection(results)],
    settled: results.run.complete ? used.flatMap((study) => study.settles ?? []) : [],
  };
}

/** The studies' own tables and files. */
export function studyFiles(results: Results, loaded: LoadedStudies): OutputFile[] {
  const { study: record } = results.run;
  return [...loaded].flatMap(([key, study]) => [
    ...tableFiles(results, (study.tables ?? {}) as Record<string, CsvTable<object>>),
    ...(record?.kind === key ? (study.files?.(record, results) ?? []) : []),
  ]);
}

// The public types are worked out from the list, so that a new study adds nothing to them by hand.

type Key = keyof typeof studies;
type Parts<K extends Key> =
  Awaited<ReturnType<(typeof studies)[K]>>['default'] extends Study<
    infer Input,
    infer _,
    infer Plan,
    infer Found,
    infer Rows
  >
    ? { input: Input; plan: Plan; found: Found; rows: Rows }
    : never;
type AnyStudy<Part extends keyof Parts<Key>> = { [K in Key]: Parts<K>[Part] }[Key];
type AllOf<Union> = (Union extends unknown ? (one: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type RepeatingPlans = { [K in Key as Parts<K>['plan'] extends { kind: K } ? never : K]?: Parts<K>['plan'] };

export type StudyInputs = { [K in Key]?: Parts<K>['input'] };

/** All that a run found, with the tables and the record of whichever study it ran. */
export type StudyResults = Omit<Results, 'run' | 'repeats'> &
  Partial<AllOf<AnyStudy<'rows'>>> & {
    run: Omit<RunRecord, 'study' | 'experiment'> & {
      study?: AnyStudy<'found'>;
      experiment: Omit<Experiment, 'study'> & RepeatingPlans & { study?: Extract<AnyStudy<'plan'>, { kind: string }> };
    };
    repeats?: (StudyResults & Repeated)[];
  };
