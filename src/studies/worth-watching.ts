import { LENGTH } from '../engine/metrics.ts';
import { COMEBACK, type Reason } from '../results/highlights.ts';
import type { Results, VariantRecord } from '../results/results.ts';
import type { Course } from '../runner/review/task.ts';
import { deficitOvercome } from './lead.ts';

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
