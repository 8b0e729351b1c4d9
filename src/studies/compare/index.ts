import { measureName } from '../../input/measures.ts';
import { contrastConclusions, playPaired } from '../common/contrast.ts';
import type { Findings, Scope } from '../study.ts';
import { changesBetween, compareWarnings, makeupOf } from './changes.ts';
import type { CompareStudy } from './keys.ts';
import type { CompareRecord } from './record.ts';

export async function compare(study: CompareStudy, scope: Scope): Promise<Findings> {
  const paired = await playPaired(scope, study);
  const makeups = study.variants.map((variant) => makeupOf(variant, scope.games));
  const contrasts = paired.contrasts.map((contrast, index) => ({
    ...contrast,
    changes: changesBetween(makeups[0], makeups[index + 1]),
  }));
  const record: CompareRecord = { kind: 'compare', ...paired, contrasts };
  for (const warning of compareWarnings(record, scope.tallied(), makeups)) scope.warn(warning);

  const comparison = contrasts.map(({ variant, difference, verdict }) => ({
    variant,
    baseline: paired.baseline.variant,
    measure: measureName(study.measure),
    difference: difference.value,
    ci_low: difference.low,
    ci_high: difference.high,
    verdict,
  }));
  return { tables: { comparison }, record, conclusions: contrastConclusions(paired) };
}
