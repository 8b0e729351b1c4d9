// The figures that differ between two runs by more than luck explains.

import { winRateConclusions } from '../findings/fairness.ts';
import { type Conclusion, featured, type Results } from '../findings/results.ts';
import { measureName } from '../input/measures.ts';
import { ALPHA, criticalValue, wilson } from '../stats/intervals.ts';
import { differenceText } from './differences.ts';
import { formatFigure } from './numbers.ts';

const ROUNDING = 1e-9;

export interface MovedFigure {
  name: string;
  /** Each with its 95% interval. */
  before: string;
  after: string;
  /** A whole clause: what rose or fell, from what to what. */
  text: string;
  /** It is a win rate or a part of the answer, and not a detail. */
  isMain: boolean;
}

export interface Movement {
  /** The main ones first. */
  moved: MovedFigure[];
  /** How many figures both runs have, and how many only one has. */
  compared: number;
  unmatched: number;
  /** About the least change in the first of the main rates that these runs could have shown. */
  least?: { name: string; change: number };
}

interface Named extends Conclusion {
  isMain: boolean;
  /** For a mean: the values that it rests on. */
  count?: number;
}

/**
 * The runs are taken as independent. With one seed they share dice, which makes luck smaller than this allows for. The
 * main figures share half of the 5% of false alarms, and the details, which may be hundreds, the other half.
 */
export function movedFigures(before: Results, after: Results): Movement {
  const [old, now] = [before, after].map((results) => figuresOf(results));
  const pairs = [...now].flatMap(([name, to]) => (old.has(name) ? [{ from: old.get(name) as Named, to }] : []));
  const main = pairs.filter(({ to }) => to.isMain);
  const details = pairs.filter(({ to }) => !to.isMain);
  const alphaOf = (family: readonly unknown[]) => ALPHA / 2 / family.length;
  const moved = [main, details].flatMap((family) =>
    family.filter(({ from, to }) => hasMoved(from, to, alphaOf(family))).map(({ from, to }) => written(from, to)),
  );
  const rate = main.find(({ from, to }) => to.isRate && Number.isFinite(luckOf(from, to, ALPHA)));
  const least = rate && { name: rate.to.name, change: luckOf(rate.from, rate.to, alphaOf(main)) };
  return { moved, compared: pairs.length, unmatched: old.size + now.size - 2 * pairs.length, least };
}

function figuresOf(whole: Results, prefix = ''): Map<string, Named> {
  // Where a study chose the armies, two runs played different ones, and only its conclusions can be compared.
  const hasFixedArmies = whole.run.variants.every(({ schedule }) => schedule === undefined);
  const fixed = hasFixedArmies ? featured(whole) : { ...whole, winRates: [], endings: [], metrics: [] };
  const { run, endings, metrics, winRates } = fixed;
  const standings = hasFixedArmies ? winRateConclusions(whole) : [];
  const within = (variant: string) => (run.variants.length > 1 ? `${variant}: ` : '');
  const games = new Map(winRates.map((row) => [row.variant, row.games]));
  const own: Named[] = [
    ...[...(run.conclusions ?? []), ...standings].map((one) => ({ ...one, isMain: prefix === '' })),
    ...endings.map(({ variant, reason, games: count, share }) => ({
      name: within(variant) + measureName({ ending: reason }),
      value: share,
      ...wilson(count, games.get(variant) ?? 0),
      isRate: true,
      isMain: false,
    })),
    ...metrics.map(({ variant, metric, side, subject, per, n, mean, ci_low, ci_high }) => ({
      name: within(variant) + measureName({ metric, side: side || undefined, subject: subject || undefined, per }),
      value: mean,
      low: ci_low,
      high: ci_high,
      count: Math.min(n, games.get(variant) ?? n),
      isRate: false,
      isMain: false,
    })),
  ];
  const repeated = (whole.repeats ?? []).flatMap((repeat) => [...figuresOf(repeat, `${repeat.name}: `).values()]);
  const all = new Map<string, Named>();
  for (const figure of [...own, ...repeated]) {
    const name = prefix + figure.name;
    if (!all.has(name)) all.set(name, { ...figure, name });
  }
  return all;
}

function hasMoved(from: Named, to: Named, alpha: number): boolean {
  if (from.value === null || to.value === null) {
    return from.value !== to.value && [from, to].every(({ verdict }) => verdict && verdict !== 'undecided');
  }
  const gap = Math.abs(to.value - from.value);
  return gap > ROUNDING * Math.max(1, Math.abs(to.value)) && gap > luckOf(from, to, alpha);
}

/** Each interval counts on the side that faces the other figure (Newcombe's rule). */
function luckOf(from: Named, to: Named, alpha: number): number {
  const isUp = (to.value ?? 0) > (from.value ?? 0);
  const [first, second] = [reachOf(from, isUp, alpha), reachOf(to, !isUp, alpha)];
  // A metric that stayed at 0 has no interval. Had nothing changed, its spread would be the other's.
  const borrowed = (reach: number | undefined, lender: Named, { value, count = 0 }: Named) =>
    reach === undefined || value !== 0 ? Infinity : reach * Math.sqrt((lender.count ?? Infinity) / count);
  return Math.hypot(first ?? borrowed(second, to, from), second ?? borrowed(first, from, to));
}

function reachOf({ value, low, high, count = Infinity }: Named, isUp: boolean, alpha: number): number | undefined {
  if (value === null || low === null || high === null || count < 2) return undefined;
  return ((isUp ? high - value : value - low) * criticalValue(alpha, count - 1)) / criticalValue(ALPHA, count - 1);
}

function written(from: Named, to: Named): MovedFigure {
  const { name, isMain } = to;
  const [before, after] = [from, to].map((figure) => {
    if (figure.value === null) return figure.verdict ?? 'unknown';
    return figure.isDifference ? differenceText(figure, figure.isRate) : formatFigure(figure, figure.isRate).full;
  });
  const verb = from.value === null || to.value === null ? 'went' : to.value > from.value ? 'rose' : 'fell';
  return { name, before, after, isMain, text: `${name} ${verb} from ${before} to ${after}` };
}
