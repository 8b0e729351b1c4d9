import { LEADERS, LOSERS, REACHED, WINNERS } from '../play/rounds.ts';
import type { Tally } from '../play/tally.ts';
import { seriesKey } from '../play/tally-details.ts';
import { wilson } from '../stats/intervals.ts';
import { RangedSample } from '../stats/sample.ts';
import { metricEstimate } from './estimate.ts';
import type { Counted } from './metric-rows.ts';
import type { LeaderRow, RoundRow, Tables } from './rows.ts';

type RoundTables = Required<Pick<Tables, 'byRound' | 'pointsByRound' | 'leaders'>>;

/** One variant's curves. `teams` holds the seats of each side or team that competes. */
export function roundRows(
  { variant, details: { curves }, metrics, sides }: Counted,
  tally: Tally,
  teams: readonly number[][],
): RoundTables {
  const reached = [...(curves.get(REACHED) ?? [])].sort(([a], [b]) => a - b);
  const curve = (key: string, hasZeros: boolean) =>
    reached.flatMap(([round, games]) => {
      const sample = curves.get(key)?.get(round) ?? new RangedSample();
      const summary = sample.summary(hasZeros ? games.count - sample.count : 0);
      const { low, high } = metricEstimate(summary);
      return summary.count === 0 ? [] : { round, n: summary.count, mean: summary.mean, ci_low: low, ci_high: high };
    });
  const byRound = metrics.flatMap((metric) =>
    ['', ...sides].flatMap((side, index): RoundRow[] => {
      const key = seriesKey(metric, index - 1, '');
      return curves.has(key) ? curve(key, true).map((point) => ({ variant, metric, side, ...point })) : [];
    }),
  );
  const pointsByRound = ([WINNERS, LOSERS] as const).flatMap((of) =>
    curve(of, false).map((point) => ({ variant, of, ...point })),
  );
  return { byRound, pointsByRound, leaders: teams.length > 1 ? leaderRows(variant, tally, teams) : [] };
}

/** A game counts in a round only if one side, or one team, led alone at its end. */
function leaderRows(variant: string, tally: Tally, teams: readonly number[][]): LeaderRow[] {
  const rounds = new Map<number, { games: number; won: number }>();
  for (const [[round, leaders, hasWon], games] of tally.patternsOf<[number, number[], boolean]>(LEADERS)) {
    if (!teams.some((team) => leaders.every((side) => team.includes(side)))) continue;
    const sum = rounds.get(round) ?? { games: 0, won: 0 };
    rounds.set(round, { games: sum.games + games, won: sum.won + (hasWon ? games : 0) });
  }
  return [...rounds]
    .sort(([a], [b]) => a - b)
    .map(([round, { games, won }]) => {
      const { low, high } = wilson(won, games);
      return { variant, round, games, leader_wins: won / games, ci_low: low, ci_high: high };
    });
}
