import type { CompareStudy } from '../../experiment/study-keys/compare.ts';
import { measureName } from '../../results/measures.ts';
import type { CompareRecord } from '../../results/records/compare.ts';
import type { Bench, Findings } from '../bench.ts';
import { contrastConclusions, playPaired } from '../contrast.ts';
import { changesBetween, makeupOf } from './changes.ts';
import { compareWarnings } from './warnings.ts';

export async function compare(study: CompareStudy, bench: Bench): Promise<Findings> {
  const paired = await playPaired(bench, study);
  const makeups = study.variants.map((variant) => makeupOf(variant, bench.games));
  const contrasts = paired.contrasts.map((contrast, index) => ({
    ...contrast,
    changes: changesBetween(makeups[0], makeups[index + 1]),
  }));
  const record: CompareRecord = { kind: 'compare', ...paired, contrasts };
  for (const warning of compareWarnings(record, bench.accounts(), makeups)) bench.warn(warning);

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
