import { estimateOf, reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import type { Figure } from '../../findings/rows.ts';
import { listed } from '../../findings/warnings.ts';
import { isRate, type Measure, measureName } from '../../input/measures.ts';
import { InputError } from '../../input/problems.ts';
import type { Variant } from '../../input/variants.ts';
import type { Totals } from '../../play/run-tallies.ts';
import { ALPHA } from '../../stats/intervals.ts';
import { combinationsOf } from '../common/axes.ts';
import { DEFAULT_MARGIN, roundUp } from '../common/contrast.ts';
import { measurable, type Skipped } from '../common/keys.ts';
import { playEnough } from '../common/precision.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { sweepCharts } from './charts.ts';
import { read, type SweepStudy, schema } from './keys.ts';
import type { SweepPoint, SweepRecord } from './record.ts';
import { sharedFairMark, sweepView } from './view.ts';

export default defineStudy({
  schema,
  read,
  run,
  view(stored, results) {
    const record = { ...stored, halfway: sharedFairMark(stored, results) };
    const view = sweepView(record, results);
    return { ...view, charts: () => sweepCharts(record, view.answer.headline, results.run) };
  },
});

async function run({ axes, measure }: SweepStudy, scope: Scope): Promise<Findings<SweepRecord, Record<never, never>>> {
  const playable: { variant: Variant; at: number[]; isToday: boolean }[] = [];
  const skipped: Skipped[] = [];
  for (const { name, patch, at, swept } of combinationsOf(axes)) {
    const made = measurable(scope.base, name, patch, measure);
    if ('reason' in made) skipped.push({ name, reason: made.reason });
    else
      playable.push({
        variant: { ...made.variant, swept },
        at,
        isToday:
          Object.keys(made.variant.patch ?? {}).length === 0 &&
          JSON.stringify(made.variant.agents) === JSON.stringify(scope.base.variant.agents),
      });
  }
  if (playable.length === 0)
    throw new InputError(`No combination can be played. With ${skipped[0].name}: ${skipped[0].reason}`);
  if (skipped.length > 0) {
    scope.warn(
      `Skipped as unplayable: ${listed(skipped.map(({ name }) => name))}. ${skipped.length > 1 ? 'The first: ' : ''}${skipped[0].reason}`,
    );
  }
  // Each combination is a job of its own, so that a worker holds one at a time. The same game numbers still share dice.
  const jobs = playable.map(({ variant }) => ({ variants: [variant], measures: [measure] }));
  const figuresOf = (totals: Totals[][], alpha = ALPHA) =>
    totals.map(([{ measures }]) => estimateOf(measure, measures[0], alpha));
  const totals = await playEnough(scope, jobs, (soFar) => Math.max(...figuresOf(soFar).map(reachOf)));

  const figures = figuresOf(totals);
  const points = playable.map(({ variant, at, isToday }, index) => ({
    variant: variant.name,
    at,
    ...(isToday && { isToday }),
    ...figures[index],
  }));
  const widened = figuresOf(totals, ALPHA / points.length);
  const varies =
    Math.max(...widened.map(({ low }) => low ?? -Infinity)) > Math.min(...widened.map(({ high }) => high ?? Infinity));
  const record: SweepRecord = {
    kind: 'sweep',
    measure,
    games: totals[0][0].games,
    axes: axes.map(({ path, values }) => ({ path, values })),
    points,
    skipped,
    varies,
    gamesNeeded: varies ? undefined : gamesNeeded(widened, measure, totals[0][0].games),
  };
  return { record, conclusions: points.map((point) => conclusionOf(point, measure)) };
}

/** Enough to part the lowest and the highest if they are what they seem, or else to show that nothing matters. */
function gamesNeeded(figures: readonly Figure[], measure: Measure, games: number): number | undefined {
  const values = figures.map(({ value }) => value ?? 0);
  const reach = Math.max(...figures.map(reachOf));
  const margin = DEFAULT_MARGIN * (isRate(measure) ? 1 : Math.max(...values.map(Math.abs)));
  const wanted = Math.max((Math.max(...values) - Math.min(...values)) / 3, margin);
  return reach > wanted && Number.isFinite(reach) ? roundUp(games * (reach / wanted) ** 2) : undefined;
}

function conclusionOf({ variant, value, low, high }: SweepPoint, measure: Measure): Conclusion {
  return { name: `${variant}: ${measureName(measure)}`, value, low, high, isRate: isRate(measure) };
}
