import { estimateOf, reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import { listed } from '../../findings/warnings.ts';
import type { Measure } from '../../input/experiment.ts';
import { isRate, measureName } from '../../input/measures.ts';
import type { Totals } from '../../play/run-tallies.ts';
import { ALPHA } from '../../stats/intervals.ts';
import { playEnough } from '../common/precision.ts';
import type { Findings, Scope } from '../study.ts';
import type { SweepStudy } from './keys.ts';
import type { SweepPoint, SweepRecord } from './record.ts';

export async function sweep(study: SweepStudy, scope: Scope): Promise<Findings> {
  const { axes, measure, skipped } = study;
  if (skipped.length > 0) {
    scope.warn(
      `Skipped as unplayable: ${listed(skipped.map(({ name }) => name))}. ${skipped.length > 1 ? 'The first: ' : ''}${skipped[0].reason}`,
    );
  }
  // Each combination is a job of its own, so that a worker holds one at a time. The same game numbers still share dice.
  const jobs = study.points.map(({ variant }) => ({ variants: [variant], measures: [measure] }));
  const figuresOf = (totals: Totals[][], alpha = ALPHA) =>
    totals.map(([{ measures }]) => estimateOf(measure, measures[0], alpha));
  const totals = await playEnough(scope, jobs, (soFar) => Math.max(...figuresOf(soFar).map(reachOf)));

  const figures = figuresOf(totals);
  const points = study.points.map(({ variant, at }, index) => ({ variant: variant.name, at, ...figures[index] }));
  const widened = figuresOf(totals, ALPHA / points.length);
  const varies =
    Math.max(...widened.map(({ low }) => low ?? -Infinity)) > Math.min(...widened.map(({ high }) => high ?? Infinity));
  const halfway = halfwayOf(
    measure,
    study.points.every(({ variant }) => variant.agents.length <= 2),
  );
  const record: SweepRecord = {
    kind: 'sweep',
    measure,
    games: totals[0][0].games,
    axes,
    points,
    skipped,
    varies,
    halfway,
  };
  return { record, conclusions: points.map((point) => conclusionOf(point, measure)) };
}

function halfwayOf(measure: Measure, hasFewSides: boolean): number | undefined {
  if ('metric' in measure || 'ending' in measure) return undefined;
  if ('minus' in measure) return 0;
  return hasFewSides ? 0.5 : undefined;
}

function conclusionOf({ variant, value, low, high }: SweepPoint, measure: Measure): Conclusion {
  return { name: `${variant}: ${measureName(measure)}`, value, low, high, isRate: isRate(measure) };
}
