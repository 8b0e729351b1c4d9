import { sum } from 'simple-statistics';
import { byCode } from '../../findings/metric-rows.ts';
import type { Tally } from '../../play/tally.ts';
import { EARLY_HOLDERS, HOLDERS, SCORES } from '../../play/variant-player.ts';
import { ALPHA, criticalValue } from '../../stats/intervals.ts';
import type { ImpactRow } from './record.ts';

/** A seat counts only if it had the subject in this many games, and lacked it in as many. */
const FEWEST_GAMES = 5;

/** Games that were alike: in who had the subject, and in each seat's score. */
interface Alike {
  holders: readonly number[];
  scores: readonly number[];
  games: number;
}

/** For each subject, a side's score in the games where it had it against those where it had not. */
export function observedRows(tally: Tally, method: 'observed' | 'early', seats: readonly number[]): ImpactRow[] {
  const all = tally.patternsOf<[number[]]>(SCORES);
  const bySubject = new Map<string, Alike[]>();
  const patterns = tally.patternsOf<[string, number[], number[]]>(method === 'early' ? EARLY_HOLDERS : HOLDERS);
  for (const [[subject, holders, scores], games] of patterns) {
    bySubject.set(subject, [...(bySubject.get(subject) ?? []), { holders, scores, games }]);
  }
  return [...bySubject]
    .sort(([a], [b]) => byCode(a, b))
    .map(([subject, held]) => {
      const unheld = all.map(([[scores], games]) => {
        const taken = sum(held.filter((other) => String(other.scores) === String(scores)).map((other) => other.games));
        return { holders: [], scores, games: games - taken };
      });
      const games = sum(held.map((alike) => alike.games));
      return { method, subject, games, ...differenceIn([...held, ...unheld], seats, ALPHA / bySubject.size) };
    });
}

/** Each seat is set against itself, so a card that the first player tends to get is not credited with going first. */
function differenceIn(games: readonly Alike[], seats: readonly number[], alpha: number) {
  const groupOf = (seat: number, has: boolean) => {
    const own = games.filter(({ holders }) => holders.includes(seat) === has);
    const count = sum(own.map((alike) => alike.games));
    return { count, mean: sum(own.map((alike) => alike.games * alike.scores[seat])) / count };
  };
  const strata = seats
    .map((seat) => ({ seat, had: groupOf(seat, true), lacked: groupOf(seat, false) }))
    .filter(({ had, lacked }) => Math.min(had.count, lacked.count) >= FEWEST_GAMES)
    .map((stratum) => ({ ...stratum, weight: 1 / (1 / stratum.had.count + 1 / stratum.lacked.count) }));
  if (strata.length === 0) return { with: null, without: null, difference: null, ci_low: null, ci_high: null };
  const whole = sum(strata.map(({ weight }) => weight));
  const mean = (term: (stratum: (typeof strata)[number]) => number) =>
    sum(strata.map((one) => one.weight * term(one))) / whole;
  const [had, lacked] = [mean((one) => one.had.mean), mean((one) => one.lacked.mean)];

  // The sides of one game win and lose against each other, so their pulls on the result are added before squaring.
  const pullOf = ({ holders, scores }: Alike) =>
    mean(({ seat, had, lacked }) =>
      holders.includes(seat) ? (scores[seat] - had.mean) / had.count : (lacked.mean - scores[seat]) / lacked.count,
    );
  // Games that all went one way do not show that every game would: allow for one more, the other way, in each group.
  const unseen = mean((one) => one.weight * (one.had.count ** -2 + one.lacked.count ** -2)) / whole;
  const reach = criticalValue(alpha) * Math.sqrt(sum(games.map((alike) => alike.games * pullOf(alike) ** 2)) + unseen);
  const difference = had - lacked;
  return {
    with: had,
    without: lacked,
    difference,
    ci_low: Math.max(-1, difference - reach),
    ci_high: Math.min(1, difference + reach),
  };
}
