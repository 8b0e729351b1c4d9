// What follows either search: fresh games at the answer, and a look at the game as it stands.

import { estimateOf } from '../../findings/estimate.ts';
import type { Figure } from '../../findings/rows.ts';
import { listed } from '../../findings/warnings.ts';
import { isRate, measureName } from '../../input/measures.ts';
import type { Variant } from '../../input/variants.ts';
import type { VariantTally } from '../../play/run-tallies.ts';
import { formatNumber } from '../../report/numbers.ts';
import { ALPHA } from '../../stats/intervals.ts';
import type { Scope } from '../study.ts';
import { isSame, type Probe, type Probes, type Reading, type Setting } from './probes.ts';
import type { GoalRecord, GoalRow, TuneRecord } from './record.ts';

/** After a confirmation that misses, its games join the search, which goes on. */
export const MOST_CONFIRMATIONS = 3;
const LEAST_CONFIRMATION = 200;
const TODAYS_GAMES = 500;
/** A game with no luck gives a confirmation of no width, which rounding the answer moves a little. */
const ROUNDING = 1e-4;
/** Today's values are kept only if they seem this near the target: in points for a rate, or as a share of a metric's. */
const NEAR_ENOUGH = 0.03;
/** An action has collapsed when its use falls below this share of today's, which was at least so many times. */
const COLLAPSE = 0.2;
const LEAST_USES = 30;

export function freshGamesOf({ experiment: { games, precision } }: Scope): number {
  return precision === undefined ? Math.min(games, Math.max(LEAST_CONFIRMATION, Math.ceil(games / 4))) : games;
}

/** `at` must be playable. Confirming it a second time adds to its games, so that no result is thrown away. */
export function confirm(probes: Probes, at: Setting, scope: Scope): Promise<Probe> {
  const variant = probes.variantAt(at) as Variant;
  return probes.playFresh(at, { ...variant, name: `${variant.name} (confirmation)` }, freshGamesOf(scope));
}

/** The 5% of false alarms is shared between the goals. */
function figureOf(probes: Probes, goal: number, { summary }: Reading, alpha = ALPHA): Figure {
  return estimateOf(probes.goals[goal].measure, summary, alpha / probes.goals.length);
}

/** Whether the probe's interval holds the goal's target. `undefined` if it has no interval. */
export function meets(probes: Probes, goal: number, probe: Probe, alpha = ALPHA): boolean | undefined {
  const reading = probes.reading(goal, [probe]);
  const { low, high } = figureOf(probes, goal, reading, alpha);
  if (low === null || high === null) return undefined;
  const slack = Math.max(0, ROUNDING * Math.abs(reading.target) - (high - low));
  return low - slack <= reading.target && reading.target <= high + slack;
}

export function isNearEnough(probes: Probes, goal: number, gap: number): boolean {
  const { measure, target } = probes.goals[goal];
  return Math.abs(gap) <= NEAR_ENOUGH * (isRate(measure) ? 1 : Math.abs(target ?? 0));
}

interface Conclusion {
  rows: GoalRow[];
  goals: GoalRecord[];
  games: Pick<TuneRecord, 'searchGames' | 'freshGames' | 'unended'>;
  /** The one variant that the rest of the report describes. */
  featured: string[];
}

/** With no answer the game is played as it stands, so that the report has something true to show. */
export async function conclude(probes: Probes, answer: Probe | undefined, scope: Scope): Promise<Conclusion> {
  const { variant } = scope.base;
  const fresh = freshGamesOf(scope);
  const searchGames = probes.games - (answer?.totals.games ?? 0);
  const shown = answer ?? (await probes.playFresh(probes.today, variant, fresh));
  const today = isSame(shown.at, probes.today)
    ? shown
    : await probes.playFresh(probes.today, variant, Math.min(fresh, TODAYS_GAMES), true);
  scope.plan(probes.games);
  if (today !== shown) warnOfCollapse(shown.name, today.name, scope);
  warnOfRefused(probes, scope);

  const rows = probes.goals.map(({ measure }, goal): GoalRow => {
    const reading = probes.reading(goal, [shown]);
    const { value, low, high } = answer ? figureOf(probes, goal, reading) : { value: null, low: null, high: null };
    const met = answer ? (meets(probes, goal, answer) ?? null) : null;
    const { target } = reading;
    return { measure: measureName(measure), target, confirmed: value, confirmed_low: low, confirmed_high: high, met };
  });
  const goals = probes.goals.map(({ measure }, goal) => ({
    measure,
    isFair: probes.isFair(goal),
    isTooRare: probes.spreadOf(goal).isTooRare,
    today: figureOf(probes, goal, probes.reading(goal, [today])),
  }));
  const { games, capped, errors } = shown.totals;
  return { rows, goals, games: { searchGames, freshGames: games, unended: capped + errors }, featured: [shown.name] };
}

function warnOfRefused({ numbers, refused }: Probes, scope: Scope): void {
  if (refused.size === 0) return;
  const values = [...refused.values()].map(([value]) => value).sort((a, b) => a - b);
  const what =
    numbers.length > 1 ? listed([...refused.keys()]) : `${numbers[0].param} at ${listed(values.map(String))}`;
  scope.warn(`The game refuses ${what}, so the search went round.`);
}

/** A target can be met by pricing a card out of the game, which is seldom what was wanted. */
function warnOfCollapse(answerName: string, todayName: string, scope: Scope): void {
  const tallied = scope.tallied();
  const [answer, today] = [answerName, todayName].map((name) => {
    const { usage, counts } = (tallied.find(({ variant }) => variant.name === name) as VariantTally).tally;
    const uses = new Map([...usage].map(([kind, { taken }]) => [kind, taken.reduce((sum, count) => sum + count, 0)]));
    return { uses, games: counts.games, steps: [...uses.values()].reduce((sum, count) => sum + count, 0) };
  });
  const falls = [...today.uses].flatMap(([kind, before]) => {
    const after = answer.uses.get(kind) ?? 0;
    // In shorter games every action is used less, and that is no collapse.
    const expected = before * Math.min(answer.games / today.games, answer.steps / today.steps);
    const hasCollapsed = Math.min(before, expected) >= LEAST_USES && after < COLLAPSE * expected;
    return hasCollapsed ? [{ kind, before: before / today.games, after: after / answer.games }] : [];
  });
  if (falls.length === 0) return;
  const [worst, ...rest] = falls.sort((a, b) => b.before - a.before || (a.kind < b.kind ? -1 : 1));
  const [before, after] = [worst.before, worst.after].map((rate) => formatNumber(Number(rate.toPrecision(2))));
  const others = rest.length > 0 ? ` So does the use of ${listed(rest.map(({ kind }) => kind))}.` : '';
  scope.warn(
    `At the answer, the use of "${worst.kind}" collapses: from about ${before} a game today to ${after}.${others} ` +
      'The answer may work only by taking that choice out of the game.',
  );
}
