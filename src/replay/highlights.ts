import { availableParallelism } from 'node:os';
import { withProspects } from '../agents/create.ts';
import { iterationsOf } from '../agents/spec.ts';
import { LENGTH } from '../engine/metrics.ts';
import { fairnessOf } from '../findings/fairness.ts';
import type { Highlights, Reason } from '../findings/highlights.ts';
import { featured, type Results, type VariantRecord } from '../findings/results.ts';
import type { LoadedExperiment } from '../input/experiment.ts';
import { LEAST_GAMES, type Lead, leadOf, tooFew } from './lead.ts';
import type { SampledGame } from './sample.ts';
import { ReplayThreads, Stalled } from './threads.ts';

const MOST_VARIANTS = 4;
const MOST_STEPS = 1000;
/** A thread takes longer to start than most samples take to play. */
const MOST_THREADS = 4;
const MOST_FAILURES = 2;
/** One game in this many is played twice, to see that `evaluate` leaves the state alone. */
const CHECK_EVERY = 25;

interface Choice {
  why: Reason;
  variant: VariantRecord;
  game: number;
}

interface Sampled extends Lead {
  variant: VariantRecord;
  games: SampledGame[];
  fault?: string;
}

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
  const pool = new ReplayThreads({ ...loaded.experiment, folder: loaded.folder }, threads);
  const close = () => pool.close();
  signal?.addEventListener('abort', close);
  try {
    const samples = await Promise.all(
      variants.map((variant) => sampleVariant(pool, loaded, results, variant, threads)),
    );
    const games = await recordAll(pool, [...worthWatching(results, samples), ...failed], samples);
    return {
      leads: samples.flatMap(({ record }) => record ?? []),
      leadsLeftOut: samples.flatMap(({ variant, leftOut }) =>
        leftOut ? { variant: variant.name, reason: leftOut } : [],
      ),
      games,
      faults: [...new Set(samples.flatMap(({ fault }) => fault ?? []))],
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

async function sampleVariant(
  pool: ReplayThreads,
  loaded: LoadedExperiment,
  results: Results,
  variant: VariantRecord,
  threads: number,
): Promise<Sampled> {
  const sides = variant.sides.map(({ name }) => name);
  const teams = (fairnessOf(results).find((fairness) => fairness.variant === variant.name)?.teams ?? [])
    .map((team) => team.sides.map((name) => sides.indexOf(name)))
    .sort((one, other) => one[0] - other[0]);
  const play = async (hasLead: boolean) => {
    const all = sampleOf(variant, hasLead);
    const checked = all.filter((_, index) => index % CHECK_EVERY === 0);
    const size = Math.ceil(all.length / threads);
    const parts = Array.from({ length: Math.ceil(all.length / size) }, (_, part) =>
      all.slice(part * size, (part + 1) * size),
    );
    const played = await Promise.all(
      parts.map((games) => pool.sample(variant, { games, checked, teams: hasLead ? teams : undefined })),
    );
    return { games: played.flatMap(({ games }) => games), fault: played.find(({ fault }) => fault)?.fault };
  };
  const plain = async () => ({ variant, games: (await play(false)).games });
  const game = loaded.games.get(variant.game);
  if ((game && withProspects(game, variant.agents))?.evaluate === undefined || teams.length === 0) return plain();
  const { length } = sampleOf(variant, true);
  if (length < LEAST_GAMES) return { ...(await plain()), leftOut: tooFew(length) };
  const { games, fault } = await play(true);
  if (fault !== undefined) return { ...(await plain()), fault: `The lead could not be followed. ${fault}` };
  return { variant, games, ...leadOf(variant.name, sides, teams, games) };
}

/** A game that was chosen for two reasons is recorded once. */
async function recordAll(
  pool: ReplayThreads,
  choices: readonly Choice[],
  samples: readonly Sampled[],
): Promise<Highlights['games']> {
  const isSame = (one: Choice, other: Choice) => one.variant.name === other.variant.name && one.game === other.game;
  const distinct = choices.filter((choice, index) => choices.findIndex((other) => isSame(choice, other)) === index);
  const actionsOf = ({ variant, game }: Choice) =>
    samples.find((sample) => sample.variant.name === variant.name)?.games.find((each) => each.game === game)?.actions;
  const recorded = distinct.map(async (choice) => ({
    reasons: choices.filter((other) => isSame(choice, other)).map(({ why }) => why),
    recording: await pool.record(choice.variant, choice.game, MOST_STEPS, actionsOf(choice)),
  }));
  return Promise.all(recorded);
}

/** Four games of the first variant, and a typical one of each of the others. */
function worthWatching(results: Results, samples: readonly Sampled[]): Choice[] {
  return samples.flatMap((sample, index) => {
    const { variant } = sample;
    const games: [Reason, number | undefined][] = [['typical', typical(results, sample)]];
    if (index === 0)
      games.push(['shortest', variant.shortest], ['longest', variant.longest], ['comeback', sample.comeback]);
    return games.flatMap(([why, game]) => (game === undefined ? [] : { why, variant, game }));
  });
}

/** One for each of the first few different faults. */
function failedGames({ run }: Results): Choice[] {
  const placeOf = (failure: (typeof run.failures)[number]) => failure.at ?? failure.message;
  const distinct = run.failures.filter(
    (failure, index) => run.failures.findIndex((other) => placeOf(other) === placeOf(failure)) === index,
  );
  return distinct.slice(0, MOST_FAILURES).flatMap(({ variant: name, game }) => {
    const variant = run.variants.find((candidate) => candidate.name === name);
    return variant === undefined ? [] : { why: 'failed' as const, variant, game };
  });
}

/** Of the games that ended in the run's commonest way, the nearest to its median length. */
function typical({ endings, metrics }: Results, { variant: { name }, games }: Sampled): number | undefined {
  const median = metrics.find((row) => row.variant === name && row.metric === LENGTH)?.median ?? 0;
  const gamesEnding = ({ reason }: SampledGame) =>
    endings.find((row) => row.variant === name && row.reason === reason)?.games ?? 0;
  const oddness = ({ length }: SampledGame) => Math.abs(length - median);
  const ranked = games
    .filter(({ result }) => result !== 'error')
    .sort((one, other) => gamesEnding(other) - gamesEnding(one) || oddness(one) - oddness(other));
  return ranked.at(0)?.game;
}

// A sample's size must not depend on the clock, or a repeated run would give another report.
const QUICK = { share: 0.1, least: 60, most: 400 };
const SEARCHING = { share: 0.05, least: 5, most: 60 };
/** With no lead to follow, the sample only supplies a typical game. */
const MOST_WITHOUT_LEAD = 20;

/** The games to play again: the first few of those played, which are as random as any others. */
export function sampleOf({ played, agents }: Pick<VariantRecord, 'played' | 'agents'>, hasLead: boolean): number[] {
  const { share, least, most } = agents.some(({ use }) => iterationsOf(use) !== undefined) ? SEARCHING : QUICK;
  const count = played.reduce((sum, [from, to]) => sum + to - from, 0);
  const size = Math.min(hasLead ? most : MOST_WITHOUT_LEAD, Math.max(least, Math.floor(share * count)));
  const games: number[] = [];
  for (const [from, to] of played) {
    for (let game = from; game < to && games.length < size; game++) games.push(game);
  }
  return games;
}
