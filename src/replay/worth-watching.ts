import { iterationsOf } from '../agents/spec.ts';
import { LENGTH } from '../engine/metrics.ts';
import { COMEBACK, type Reason } from '../findings/highlights.ts';
import type { Results, VariantRecord } from '../findings/results.ts';
import { deficitOvercome } from './lead.ts';
import type { Course } from './task.ts';

const MOST_FAILURES = 2;

export interface Choice {
  why: Reason;
  variant: VariantRecord;
  game: number;
}

export interface Sampled {
  variant: VariantRecord;
  teams: number[][];
  courses: Course[];
}

/** Four games of the first variant, and a typical one of each of the others. */
export function worthWatching(results: Results, samples: readonly Sampled[]): Choice[] {
  return samples.flatMap((sample, index) => {
    const { variant } = sample;
    const games: [Reason, number | undefined][] = [['typical', typical(results, sample)]];
    if (index === 0)
      games.push(['shortest', variant.shortest], ['longest', variant.longest], ['comeback', comeback(sample)]);
    return games.flatMap(([why, game]) => (game === undefined ? [] : { why, variant, game }));
  });
}

/** One for each of the first few different faults. */
export function failedGames({ run }: Results): Choice[] {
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
function typical({ endings, metrics }: Results, { variant: { name }, courses }: Sampled): number | undefined {
  const median = metrics.find((row) => row.variant === name && row.metric === LENGTH)?.median ?? 0;
  const gamesEnding = ({ reason }: Course) =>
    endings.find((row) => row.variant === name && row.reason === reason)?.games ?? 0;
  const oddness = ({ length }: Course) => Math.abs(length - median);
  const ranked = courses
    .filter(({ result }) => result !== 'error')
    .sort((one, other) => gamesEnding(other) - gamesEnding(one) || oddness(one) - oddness(other));
  return ranked.at(0)?.game;
}

function comeback({ teams, courses }: Sampled): number | undefined {
  const deficitOf = (course: Course) => deficitOvercome(course, teams) ?? 0;
  const greatest = courses.toSorted((one, other) => deficitOf(other) - deficitOf(one)).at(0);
  return greatest !== undefined && deficitOf(greatest) >= COMEBACK ? greatest.game : undefined;
}

// A sample's size must not depend on the clock, or a repeated run would give another report.
const QUICK = { share: 0.1, least: 30, most: 400 };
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
