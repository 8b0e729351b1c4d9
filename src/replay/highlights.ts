import { availableParallelism } from 'node:os';
import { fairnessOf } from '../findings/fairness.ts';
import type { Highlights, LeadRecord } from '../findings/highlights.ts';
import { featured, type Results, type VariantRecord } from '../findings/results.ts';
import type { LoadedExperiment } from '../input/experiment.ts';
import { leadRecord } from './lead.ts';
import { Reviewer, Stalled } from './reviewer.ts';
import { type Choice, failedGames, type Sampled, sampleOf, worthWatching } from './worth-watching.ts';

const MOST_VARIANTS = 4;
const MOST_STEPS = 1000;
/** A thread takes longer to start than most samples take to play. */
const MOST_THREADS = 4;

type Finding = Sampled & { lead?: LeadRecord; fault?: string };

/**
 * Plays a few of a run's games again for its report. Nothing that goes wrong here may cost the run its results, and
 * `signal` ends it at once. Of a run that was cut short, only games that threw are recorded.
 */
export async function highlightsOf(
  loaded: LoadedExperiment,
  results: Results,
  { workers = availableParallelism(), signal }: { workers?: number; signal?: AbortSignal },
): Promise<Highlights | undefined> {
  const variants = results.run.complete ? spreadOver(featured(results).run.variants) : [];
  const failed = failedGames(results);
  if (signal?.aborted || variants.length + failed.length === 0) return undefined;

  const threads = Math.min(workers, MOST_THREADS);
  const reviewer = new Reviewer({ ...loaded.experiment, folder: loaded.folder }, threads);
  const close = () => reviewer.close();
  signal?.addEventListener('abort', close);
  try {
    const findings = await Promise.all(variants.map((variant) => study(reviewer, loaded, results, variant, threads)));
    const games = await recordAll(reviewer, [...worthWatching(results, findings), ...failed]);
    return {
      leads: findings.flatMap(({ lead }) => lead ?? []),
      games,
      faults: [...new Set(findings.flatMap(({ fault }) => fault ?? []))],
    };
  } catch (error) {
    if (signal?.aborted) return undefined;
    const fault = error instanceof Stalled ? error.message : `The games could not be played again: ${error}`;
    return { leads: [], games: [], faults: [fault] };
  } finally {
    signal?.removeEventListener('abort', close);
    await close();
  }
}

/** The first, the last and others evenly between, since the first few of a sweep are much alike. */
function spreadOver(variants: VariantRecord[]): VariantRecord[] {
  if (variants.length <= MOST_VARIANTS) return variants;
  const stride = (variants.length - 1) / (MOST_VARIANTS - 1);
  return Array.from({ length: MOST_VARIANTS }, (_, index) => variants[Math.round(index * stride)]);
}

async function study(
  reviewer: Reviewer,
  loaded: LoadedExperiment,
  results: Results,
  variant: VariantRecord,
  threads: number,
): Promise<Finding> {
  const sides = variant.sides.map(({ name }) => name);
  const teams = (fairnessOf(results).find((fairness) => fairness.variant === variant.name)?.teams ?? [])
    .map((team) => team.sides.map((name) => sides.indexOf(name)))
    .sort((one, other) => one[0] - other[0]);
  const games = sampleOf(variant, loaded.games.get(variant.game)?.evaluate !== undefined);
  const size = Math.ceil(games.length / threads);
  const parts = Array.from({ length: Math.ceil(games.length / size) }, (_, part) =>
    games.slice(part * size, (part + 1) * size),
  );
  const surveys = await Promise.all(parts.map((part) => reviewer.survey(variant, part, teams)));
  const courses = surveys.flatMap((survey) => survey.courses);
  const fault = surveys.find((survey) => survey.fault !== undefined)?.fault;
  if (fault === undefined) return { variant, teams, courses, lead: leadRecord(variant.name, sides, teams, courses) };
  // The games that could be followed may not be like the rest, so none is counted.
  const unled = courses.map(({ lead: _, ...course }) => course);
  return { variant, teams, courses: unled, fault: `The lead could not be followed. ${fault}` };
}

/** A game that was chosen for two reasons is recorded once. */
async function recordAll(reviewer: Reviewer, choices: readonly Choice[]): Promise<Highlights['games']> {
  const isSame = (one: Choice, other: Choice) => one.variant.name === other.variant.name && one.game === other.game;
  const distinct = choices.filter((choice, index) => choices.findIndex((other) => isSame(choice, other)) === index);
  const recorded = distinct.map(async (choice) => ({
    reasons: choices.filter((other) => isSame(choice, other)).map(({ why }) => why),
    recording: await reviewer.record(choice.variant, choice.game, MOST_STEPS),
  }));
  return Promise.all(recorded);
}
