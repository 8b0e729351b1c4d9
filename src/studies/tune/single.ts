// Tuning one number to one goal.

import { estimateOf, reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import { formatGiven } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import { BAND, type Crossing } from '../../stats/crossing.ts';
import type { Interval } from '../../stats/intervals.ts';
import type { Findings, Scope } from '../study.ts';
import { conclude, confirm, freshGamesOf, isNearEnough, MOST_CONFIRMATIONS, meets } from './confirm.ts';
import type { TunedNumber, TuneStudy } from './keys.ts';
import { allowed, type Probe, Probes } from './probes.ts';
import type { TuneRecord, TuneTables, TuningRow } from './record.ts';
import { Search } from './search.ts';

/** A miss this unlikely is no luck. */
const BEYOND_LUCK = 1e-4;
/** A jump over the target is pinned down once it lies within this share of the range. */
const PINNED = 0.01;
const CURVE_STEPS = 40;

interface Answer {
  status: TuningRow['status'];
  confirmation: Probe;
}

/** Searches for the value that meets the target, and then plays it on games that had no part in the search. */
export async function tuneOne(study: TuneStudy, scope: Scope): Promise<Findings<TuneRecord, TuneTables>> {
  const { param, isWhole, from, to, measure, target } = study;
  const number = { param, isWhole, from, to };
  const probes = new Probes([number], [{ measure, target }], scope);
  const search = new Search(probes);
  await search.run(scope);
  const answer = await confirmedAnswer(search, probes, scope);
  const { rows, goals, games, featured } = await conclude(probes, answer?.confirmation, scope);

  const [crossing, ...rest] = search.crossings;
  const [{ measure: _, met: _met, ...confirmed }] = rows;
  const value = answer?.confirmation.at[0] ?? null;
  const status = answer?.status ?? 'undetermined';
  const interval = value !== null && status !== 'unreachable' ? intervalOf(number, crossing, value) : undefined;
  const row = { param, value, ci_low: interval?.low ?? null, ci_high: interval?.high ?? null, ...confirmed, status };
  const others = (interval ? rest : []).map((other) => {
    const value = rounded(number, other);
    return { value, ...intervalOf(number, other, value) };
  });
  if (value !== null && others.length > 0) {
    const values = [value, ...others.map((other) => other.value)].sort((a, b) => a - b);
    scope.warn(
      `The measure passes its target ${values.length} times, near ${listed(values.map((x) => formatGiven(x)))}. ` +
        "Only the value nearest today's was confirmed: narrow from and to for another.",
    );
  }
  const record: TuneRecord = {
    kind: 'tune',
    ...number,
    measure,
    ...games,
    responds: crossing?.responds ?? false,
    probes: search.values().map((x) => {
      const { summary } = probes.reading(0, probes.probesAt([x]));
      return { x, games: summary.count, ...estimateOf(measure, summary) };
    }),
    curve: interval ? curveOf(crossing, row.target) : [],
    others,
    today: probes.today,
    goals,
  };
  return { tables: { tuning: [row], goals: rows }, record, conclusions: [conclusionOf(row, crossing)], featured };
}

async function confirmedAnswer(search: Search, probes: Probes, scope: Scope): Promise<Answer | undefined> {
  const [number] = probes.numbers;
  for (let count = 1; ; count++) {
    const [crossing] = search.crossings;
    if (crossing === undefined || crossing.status === 'undetermined' || probes.spreadOf(0).isTooRare) return undefined;
    const played = search.values().sort((a, b) => Math.abs(a - crossing.x) - Math.abs(b - crossing.x));
    const first = count === 1 && suitsToday(crossing, probes) ? probes.today[0] : rounded(number, crossing);
    const value = [first, ...played].find((x) => probes.variantAt([x]) !== undefined) as number;
    const confirmation = await confirm(probes, [value], scope);
    const isMet = meets(probes, 0, confirmation);
    if (isMet === undefined) return undefined;

    const { summary, target } = probes.reading(0, [confirmation]);
    if (crossing.status === 'unreachable') {
      const isSameSide = (summary.mean - target) * (probes.gapAt(0, [value])?.mean ?? 0) > 0;
      if (isSameSide) return { status: 'unreachable', confirmation };
    } else if (isMet) return { status: 'found', confirmation };
    const width = 2 * reachOf(crossing.interval ?? crossing.window);
    const isPinned = width <= Math.max(Number(number.isWhole), PINNED * (number.to - number.from));
    const isSettled = crossing.isPassed && isPinned && !meets(probes, 0, confirmation, BEYOND_LUCK);
    if (isSettled || count === MOST_CONFIRMATIONS)
      return crossing.isPassed ? { status: 'nearest', confirmation } : undefined;

    const more = Math.min(confirmation.totals.games, freshGamesOf(scope));
    scope.plan(probes.games + 2 * more);
    probes.learn([confirmation]);
    await search.stage(more);
  }
}

/** Nobody wants to reprint a card for a change that the games cannot tell from none. */
function suitsToday({ interval, curve }: Crossing, probes: Probes): boolean {
  const [today] = probes.today;
  if (interval === undefined || today < interval.low || today > interval.high) return false;
  const gap = curve?.at(today).value ?? probes.gapAt(0, [today])?.mean;
  return gap !== undefined && isNearEnough(probes, 0, gap);
}

function rounded(number: TunedNumber, { x, interval }: Crossing): number {
  return allowed(number, x, interval ? reachOf(interval) / 10 : 0);
}

function intervalOf({ isWhole }: TunedNumber, { interval, window }: Crossing, value: number): Interval {
  const [low, high] = [Math.min(value, (interval ?? window).low), Math.max(value, (interval ?? window).high)];
  return isWhole ? { low: Math.floor(low), high: Math.ceil(high) } : { low, high };
}

/** A cross-check sets the crossings side by side, before they are rounded to whole numbers. */
function conclusionOf({ param, status }: TuningRow, crossing: Crossing | undefined): Conclusion {
  const none = { name: `tuned ${param}`, isRate: false, value: null, low: null, high: null };
  if (status === 'unreachable') return { ...none, verdict: status };
  if (status === 'undetermined' || crossing?.interval === undefined) return { ...none, verdict: 'undecided' };
  return { ...none, value: crossing.x, ...crossing.interval };
}

function curveOf({ curve, window: { low, high } }: Crossing, target: number): TuneRecord['curve'] {
  if (curve === undefined) return [];
  return Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const x = low + ((high - low) * step) / CURVE_STEPS;
    const { value: gap, error } = curve.at(x);
    return { x, value: target + gap, low: target + gap - BAND * error, high: target + gap + BAND * error };
  });
}
