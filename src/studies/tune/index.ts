import { estimateOf, reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import type { Figure } from '../../findings/rows.ts';
import { listed } from '../../findings/warnings.ts';
import type { Variant } from '../../input/variants.ts';
import { INTERVAL } from '../../report/csv.ts';
import { BAND, type Crossing } from '../../stats/crossing.ts';
import { ALPHA, type Interval } from '../../stats/intervals.ts';
import type { Summary } from '../../stats/sample.ts';
import { playEnough } from '../common/precision.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { tuneCharts } from './charts.ts';
import { read, schema, type TuneStudy } from './keys.ts';
import { Probes } from './probes.ts';
import type { TuneRecord, TuningRow } from './record.ts';
import { roundTo, search } from './search.ts';
import { tuneView } from './view.ts';

const LEAST_CONFIRMATION = 200;
/** A value is said to miss only when luck, in the search and the confirmation together, hardly could explain it. */
const MISS_ALPHA = 1e-4;
/** A game with no luck gives a confirmation of no width, which rounding the answer moves a little. */
const ROUNDING = 1e-4;
const CURVE_STEPS = 40;
const NO_FIGURE: Figure = { value: null, low: null, high: null };

interface Answer {
  value: number;
  variant: Variant;
  crossing: Crossing;
}

export default defineStudy({
  schema,
  read,
  run,
  tables: {
    tuning: {
      file: 'tuning.csv',
      columns: ['param', 'value', ...INTERVAL, 'target', 'confirmed', 'confirmed_low', 'confirmed_high', 'status'],
    },
  },
  view: (record, { tuning: [row] }) => ({ ...tuneView(record, row), charts: () => tuneCharts(record, row) }),
});

/** Searches for the value that meets the target, and then plays it on games that had no part in the search. */
async function run(study: TuneStudy, scope: Scope): Promise<Findings<TuneRecord, { tuning: TuningRow[] }>> {
  const { games, precision } = scope.experiment;
  const fresh = precision === undefined ? Math.min(games, Math.max(LEAST_CONFIRMATION, Math.ceil(games / 4))) : games;
  scope.plan(games + fresh);
  const probes = new Probes(study, scope);
  const crossing = await search(study, probes, scope);
  const answer = crossing && answerOf(study, crossing, probes);

  // With no answer the game is played as it stands, so that the report has something true to show.
  const variant = answer ? { ...answer.variant, name: `${answer.variant.name} (confirmation)` } : scope.base.variant;
  const job = { variants: [variant], measures: [study.measure], from: probes.games };
  const [[totals]] = await playEnough(
    scope,
    [job],
    ([[{ measures }]]) => reachOf(estimateOf(study.measure, measures[0])),
    fresh,
  );
  const row = rowOf(study, answer, totals.measures[0]);

  if (crossing !== undefined && crossing.passes > 1) {
    scope.warn(
      `The measure passes its target ${crossing.passes} times. This is the lowest; narrow from and to for another.`,
    );
  }
  if (probes.unplayable.size > 0) {
    const values = [...probes.unplayable].sort((a, b) => a - b).map(String);
    scope.warn(`The game refuses ${study.param} at ${listed(values)}, so the search went round.`);
  }
  const record = recordOf(study, crossing, probes, totals.games);
  return { tables: { tuning: [row] }, record, conclusions: [conclusionOf(row, crossing)] };
}

function answerOf(study: TuneStudy, crossing: Crossing, probes: Probes): Answer | undefined {
  const { status, x, interval } = crossing;
  if (status === 'undetermined') return undefined;
  const rounded = study.isWhole ? Math.round(x) : interval ? roundTo(x, reachOf(interval) / 10) : x;
  const played = [...probes.summaries.keys()].sort((a, b) => Math.abs(a - x) - Math.abs(b - x));
  for (const value of [Math.min(study.to, Math.max(study.from, rounded)), ...played]) {
    const variant = probes.variantAt(value);
    if (variant !== undefined) return { value, variant, crossing };
  }
  return undefined;
}

function rowOf(study: TuneStudy, answer: Answer | undefined, confirmation: Summary): TuningRow {
  const confirmed = answer ? estimateOf(study.measure, confirmation) : NO_FIGURE;
  const status = answer ? statusOf(study, answer.crossing, confirmation) : 'undetermined';
  const interval = answer && (status === 'found' || status === 'nearest') ? intervalOf(study, answer) : undefined;
  return {
    param: study.param,
    value: answer?.value ?? null,
    ci_low: interval?.low ?? null,
    ci_high: interval?.high ?? null,
    target: study.target,
    confirmed: confirmed.value,
    confirmed_low: confirmed.low,
    confirmed_high: confirmed.high,
    status,
  };
}

function intervalOf({ isWhole }: TuneStudy, { value, crossing: { interval } }: Answer): Interval | undefined {
  if (interval === undefined) return undefined;
  const [low, high] = [Math.min(value, interval.low), Math.max(value, interval.high)];
  return isWhole ? { low: Math.floor(low), high: Math.ceil(high) } : { low, high };
}

function statusOf(
  { measure, target, isWhole }: TuneStudy,
  crossing: Crossing,
  confirmation: Summary,
): TuningRow['status'] {
  if (crossing.status !== 'found') return crossing.status;
  if (confirmation.count === 0) return 'undetermined';
  const { interval } = crossing;
  const hits = (alpha: number) => {
    const { low, high } = estimateOf(measure, confirmation, alpha);
    const slack = ROUNDING * Math.abs(target);
    return (low ?? -Infinity) - slack <= target && target <= (high ?? Infinity) + slack;
  };
  // With other whole numbers still in the running, one miss in twenty would be luck, and a neighbour might hit.
  const isPinned = isWhole && interval !== undefined && interval.high - interval.low < 1;
  if (crossing.passes > 0) return hits(isPinned ? ALPHA : MISS_ALPHA) ? 'found' : 'nearest';
  // The target was never seen from its far side, so the confirmation is all that shows it within reach.
  if (hits(ALPHA)) return 'found';
  return hits(MISS_ALPHA) ? 'undetermined' : 'unreachable';
}

/** A cross-check sets the crossings side by side, before they are rounded to whole numbers. */
function conclusionOf({ param, status }: TuningRow, crossing: Crossing | undefined): Conclusion {
  const named = { name: `tuned ${param}`, isRate: false };
  if (status === 'unreachable') return { ...named, ...NO_FIGURE, verdict: status };
  if (status === 'undetermined' || crossing?.interval === undefined)
    return { ...named, ...NO_FIGURE, verdict: 'undecided' };
  return { ...named, value: crossing.x, ...crossing.interval };
}

function recordOf(study: TuneStudy, crossing: Crossing | undefined, probes: Probes, freshGames: number): TuneRecord {
  const { param, from, to, measure } = study;
  const played = [...probes.summaries].sort(([a], [b]) => a - b);
  return {
    kind: 'tune',
    param,
    from,
    to,
    measure,
    isWhole: study.isWhole,
    searchGames: probes.games,
    freshGames,
    responds: crossing?.responds ?? false,
    probes: played.map(([x, summary]) => ({ x, games: summary.count, ...estimateOf(measure, summary) })),
    curve: crossing?.status === 'found' ? curveOf(crossing) : [],
  };
}

function curveOf({ curve, window: { low, high } }: Crossing): TuneRecord['curve'] {
  if (curve === undefined) return [];
  return Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const x = low + ((high - low) * step) / CURVE_STEPS;
    const { value, error } = curve.at(x);
    return { x, value, low: value - BAND * error, high: value + BAND * error };
  });
}
