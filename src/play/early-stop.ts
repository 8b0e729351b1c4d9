import type { Job } from './batch.ts';
import type { Halt } from './failure.ts';
import { gapsIn, type VariantTally } from './run-tallies.ts';
import { FAILURES_KEPT } from './tally.ts';

/** A shorter run is played to its end, though all of its games be capped. */
const LEAST_GAMES_STOPPED = 100;

// All go by game numbers and not by arrival, so that whether a run stops does not depend on its workers.

/** A variant whose first games all threw is not worth playing on. */
export function failingVariant({ from }: Job, tallied: readonly VariantTally[]): Halt | undefined {
  const failing = tallied.find(({ tally: { failures } }) => {
    return failures[0]?.game === from && failures[FAILURES_KEPT - 1]?.game === from + FAILURES_KEPT - 1;
  });
  if (failing === undefined) return undefined;
  const { name } = failing.variant;
  const message = `The first ${FAILURES_KEPT} games of "${name}" all threw, so the run was stopped.`;
  return { kind: 'fault', message, game: { variant: name, number: from } };
}

/** The same for a study, such as `price`, that opens with a few games each of many variants. */
export function failingOpening(jobs: readonly Job[], tallied: readonly VariantTally[][]): Halt | undefined {
  let thrown = 0;
  for (const [at, { from, to }] of jobs.entries()) {
    if (tallied[at].some(({ tally }) => tally.counts.errors < to - from)) return undefined;
    thrown += tallied[at].length * (to - from);
    if (thrown < FAILURES_KEPT) continue;
    const message = `The first ${FAILURES_KEPT} games all threw, so the run was stopped.`;
    return { kind: 'fault', message, game: { variant: jobs[0].variants[0].name, number: jobs[0].from } };
  }
  return undefined;
}

/** If every variant's first games were all capped, the rest would take longest and tell nothing. */
export function endlessOpening(
  jobs: readonly Job[],
  tallied: readonly VariantTally[][],
  planned: number,
): Halt | undefined {
  let capped = 0;
  for (const [at, { from, to }] of jobs.entries()) {
    const end = Math.min(to, from + FAILURES_KEPT);
    const isEndless = ({ tally, played }: VariantTally) =>
      (tally.firstEnded ?? end) >= end && gapsIn([from, end], played).length === 0;
    if (!tallied[at].every(isEndless)) return undefined;
    capped += tallied[at].length * (end - from);
  }
  if (capped < FAILURES_KEPT || planned <= Math.max(capped, LEAST_GAMES_STOPPED)) return undefined;
  const message =
    `The first ${capped} games were all capped at maxSteps with no end, so the run was stopped. ` +
    'Check that some side can win, and give the game a limit on rounds. If games really are this long, raise maxSteps.';
  return { kind: 'fault', message, game: { variant: jobs[0].variants[0].name, number: jobs[0].from } };
}
