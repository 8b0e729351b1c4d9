import { estimateOf, reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import type { Figure } from '../../findings/rows.ts';
import { GAMES } from '../../input/limits.ts';
import { isRate, type Measure, measureName, rangeOf } from '../../input/measures.ts';
import type { Variant } from '../../input/variants.ts';
import type { Totals } from '../../play/run-tallies.ts';
import { ALPHA, criticalValue } from '../../stats/intervals.ts';
import { pairedMeanInterval, pairedRateInterval } from '../../stats/paired.ts';
import type { Summary } from '../../stats/sample.ts';
import type { Scope } from '../study.ts';
import { playEnough } from './precision.ts';

export type Verdict = 'higher' | 'lower' | 'equivalent' | 'undecided';

/** One variant set against the baseline, game by game. */
export interface Contrast {
  variant: string;
  /** The variant's own figure, with a plain 95% interval. */
  own: Figure;
  /** Its interval is widened for the number of contrasts. */
  difference: Figure;
  verdict: Verdict;
  /** For an undecided one: about how many games of each variant, in all, would decide it. */
  gamesNeeded?: number;
  /** The share of the difference's variance that shared dice removed. `null` where there was none to remove. */
  saved: number | null;
  /** Whether every game gave the same value in both. */
  isUnchanged: boolean;
}

/** Variants that played the same game numbers as a baseline. */
export interface PairedRecord<Each extends Contrast> {
  measure: Measure;
  /** The smallest difference that matters. */
  margin: number;
  /** Played by each variant. */
  games: number;
  /** Whether `precision` ended the games before their ceiling. */
  stoppedEarly: boolean;
  baseline: { variant: string; own: Figure };
  contrasts: Each[];
}

/** Of a rate, or as a share of a metric's baseline. */
export const DEFAULT_MARGIN = 0.02;
/** The standard errors to spare that give a run of the games needed four chances in five of deciding. */
const POWER_ERRORS = 0.84;

interface Pairing {
  /** The first is the baseline. */
  variants: readonly Variant[];
  measure: Measure;
  /** Further measures to judge. They share the chance of a false alarm, but not `margin` unless all are rates. */
  others?: readonly Measure[];
  margin?: number;
  /** How many of the variants have their metrics and actions counted. Default: all. */
  detailed?: number;
}

/** What the games say of one variant against the baseline. */
interface Pairs {
  measure: Measure;
  differences: Summary;
  /** The variance that a difference would have with no dice shared. */
  unpaired: number;
  /** This contrast's share of the chance of a false alarm. */
  alpha: number;
}

/** Plays the variants on the same dice, and sets each against the first. Gives a record for each measure. */
export async function playPaired(scope: Scope, pairing: Pairing): Promise<PairedRecord<Contrast>[]> {
  const { variants, detailed } = pairing;
  const measures = [pairing.measure, ...(pairing.others ?? [])];
  const widest = ([totals]: Totals[][]) =>
    Math.max(...pairsIn(totals, measures, 0).map((pairs) => reachOf(differenceOf(pairs))));
  const [totals] = await playEnough(scope, [{ variants, measures, detailed }], widest);
  return measures.map((measure, at) => {
    const margin = at === 0 || (isRate(measure) && isRate(measures[0])) ? pairing.margin : undefined;
    return recordOf(scope, { variants, measure, margin }, totals, pairsIn(totals, measures, at), at);
  });
}

function recordOf(
  scope: Scope,
  pairing: Pairing,
  totals: Totals[],
  allPairs: Pairs[],
  at: number,
): PairedRecord<Contrast> {
  const { variants, measure } = pairing;
  const [baseline, ...others] = totals.map(({ measures }, index) => ({
    variant: variants[index].name,
    own: estimateOf(measure, measures[at]),
  }));
  const [{ games }] = totals;
  const margin = pairing.margin ?? DEFAULT_MARGIN * (isRate(measure) ? 1 : Math.abs(baseline.own.value ?? 0));
  const contrasts = allPairs.map((pairs, index): Contrast => {
    const { differences, unpaired } = pairs;
    const difference = differenceOf(pairs);
    const verdict = verdictOf(difference, margin);
    return {
      ...others[index],
      difference,
      verdict,
      gamesNeeded: verdict === 'undecided' ? gamesNeeded(pairs, games, margin) : undefined,
      saved: unpaired === 0 ? null : 1 - differences.variance / unpaired,
      isUnchanged: differences.count > 0 && differences.mean === 0 && differences.variance === 0,
    };
  });
  return { measure, margin, games, stoppedEarly: games < scope.experiment.games, baseline, contrasts };
}

/** What a cross-check compares: each contrast's verdict. */
export function contrastConclusions({ measure, baseline, contrasts }: PairedRecord<Contrast>): Conclusion[] {
  return contrasts.map(({ variant, difference, verdict }) => ({
    name: `${variant} against ${baseline.variant}: ${measureName(measure)}`,
    ...difference,
    isRate: isRate(measure),
    isDifference: true,
    cause: variant,
    effect: measureName(measure),
    verdict,
  }));
}

function pairsIn([baseline, ...others]: readonly Totals[], measures: readonly Measure[], at: number): Pairs[] {
  return others.map((totals) => ({
    measure: measures[at],
    differences: totals.differences[at],
    unpaired: baseline.measures[at].variance + totals.measures[at].variance,
    alpha: ALPHA / (others.length * measures.length),
  }));
}

function differenceOf({ measure, differences, unpaired, alpha }: Pairs): Figure {
  if (differences.count === 0) return { value: null, low: null, high: null };
  const [least, most] = rangeOf(measure);
  const interval = isRate(measure)
    ? pairedRateInterval(differences, most - least, alpha)
    : pairedMeanInterval(differences, unpaired, alpha);
  return { value: differences.mean, low: null, high: null, ...interval };
}

function verdictOf({ low, high }: Figure, margin: number): Verdict {
  if (low === null || high === null) return 'undecided';
  if (low >= -margin && high <= margin) return 'equivalent';
  if (low > 0) return 'higher';
  return high < 0 ? 'lower' : 'undecided';
}

/**
 * Enough games to clear 0 or fit within the margin, if the difference is what it seems. It is never more than would
 * make the interval as narrow as the margin, which decides any difference at all.
 */
function gamesNeeded(pairs: Pairs, games: number, margin: number): number | undefined {
  const { differences, alpha } = pairs;
  if (differences.count < 2) return undefined;
  const size = Math.abs(differences.mean);
  const spare = 1 + POWER_ERRORS / criticalValue(alpha);
  const wanted = Math.max(Math.max(size, margin - size) / spare, margin / 2);
  const needed = Math.max(games + 1, games * (reachOf(differenceOf(pairs)) / wanted) ** 2);
  return needed <= (GAMES.max as number) ? roundUp(needed) : undefined;
}

/** To two significant digits. */
export function roundUp(count: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / unit) * unit;
}
