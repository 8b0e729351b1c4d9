import { reachOf } from '../../findings/estimate.ts';
import type { Job } from '../../play/batch.ts';
import type { Totals } from '../../play/run-tallies.ts';
import { wilson } from '../../stats/intervals.ts';
import type { Scope } from '../study.ts';

/** Fewer games say too little of their own spread to stop on. */
const FIRST_LOOK = 200;
/** No spread at all may only mean that a rare event has yet to happen. */
const FIRST_LOOK_WITHOUT_SPREAD = 2000;
const GROWTH = 1.1;

/** A job whose length is not yet known. */
interface Allowance extends Omit<Job, 'from' | 'to'> {
  /** Its first game. The default is 0. */
  from?: number;
  /** A ceiling of its own, below the others'. */
  most?: number;
}

/**
 * Plays every job: all of `games`, or with `precision` only until `widest` is that tight. The jobs stop
 * together, at one of a fixed ladder of counts and on width alone, so that the verdict has no say in when.
 */
export async function playEnough(
  scope: Scope,
  jobs: readonly Allowance[],
  widest: (totals: Totals[][]) => number,
  ceiling = scope.experiment.games,
): Promise<Totals[][]> {
  const { precision } = scope.experiment;
  const variants = jobs.reduce((sum, job) => sum + job.variants.length, 0);
  let games = precision === undefined ? ceiling : Math.min(FIRST_LOOK, ceiling);
  scope.plan(ceiling * variants);
  for (;;) {
    const totals = await scope.play(
      jobs.map(({ from = 0, most = ceiling, ...job }) => ({ ...job, from, to: from + Math.min(games, most) })),
    );
    if (precision === undefined) return totals;
    const reach = widest(totals);
    const needed = reach === 0 ? FIRST_LOOK_WITHOUT_SPREAD : games * (reach / precision) ** 2;
    if (needed <= games || games === ceiling) {
      if (reach > precision) {
        const advised = games < FIRST_LOOK ? undefined : (needed * scope.experiment.games) / ceiling;
        scope.warn(shortfall(precision, reach, advised));
      }
      scope.plan(games * variants);
      return totals;
    }
    scope.plan(Math.min(ceiling, Math.ceil(needed)) * variants);
    games = Math.min(ceiling, nextLook(games, needed));
  }
}

/** The reach of the least sure win rate. */
export function widestWinRate(totals: Totals[][]): number {
  const reaches = totals.flat().flatMap(({ wins, games }) => wins.map((won) => reachOf(wilson(won, games))));
  return reaches.reduce((most, reach) => Math.max(most, reach), 0);
}

/** Skips the rungs that would surely fall short, but not far: a few games overstate the need when events are rare. */
function nextLook(games: number, needed: number): number {
  const rung = (count: number) => Math.ceil((count * GROWTH) / 50) * 50;
  let next = rung(games);
  while (rung(next) < Math.min(needed, 4 * games)) next = rung(next);
  return next;
}

function shortfall(precision: number, reach: number, needed: number | undefined): string {
  const start = `The ceiling of games came before the precision of ±${precision}`;
  if (!Number.isFinite(reach)) return `${start}.`;
  const round = (value: number) => Number(value.toPrecision(2));
  const advice =
    needed === undefined
      ? 'So few games do not show how many it would take.'
      : `Set games to about ${round(1.05 * needed).toLocaleString('en')}.`;
  return `${start}: the widest interval is ±${round(reach)}. ${advice}`;
}
