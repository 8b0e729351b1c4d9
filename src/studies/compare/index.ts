import { measureName } from '../../input/measures.ts';
import { INTERVAL } from '../../report/csv.ts';
import { contrastConclusions, playPaired } from '../common/contrast.ts';
import { playable } from '../common/keys.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { changesBetween, compareWarnings, makeupOf } from './changes.ts';
import { type CompareStudy, read, schema } from './keys.ts';
import type { CompareRecord, ComparisonRow } from './record.ts';
import { compareView } from './view.ts';

export default defineStudy({
  schema,
  read,
  run,
  tables: {
    comparison: {
      file: 'comparison.csv',
      columns: ['variant', 'baseline', 'measure', 'difference', ...INTERVAL, 'verdict'],
    },
  },
  view: compareView,
});

async function run(
  study: CompareStudy,
  scope: Scope,
): Promise<Findings<CompareRecord, { comparison: ComparisonRow[] }>> {
  const variants = study.variants.map(({ name, patch }) => playable(scope.base, name, patch).variant);
  const [paired, ...others] = await playPaired(scope, { ...study, variants });
  const makeups = variants.map((variant) => makeupOf(variant, scope.base.loaded.games));
  const contrasts = paired.contrasts.map((contrast, index) => ({
    ...contrast,
    changes: changesBetween(makeups[0], makeups[index + 1]),
  }));
  const record: CompareRecord = { kind: 'compare', ...paired, contrasts, ...(others.length > 0 && { others }) };
  for (const warning of compareWarnings(record, scope.tallied(), makeups)) scope.warn(warning);

  const comparison = [paired, ...others].flatMap(({ measure, contrasts: each }) =>
    each.map(({ variant, difference, verdict }) => ({
      variant,
      baseline: paired.baseline.variant,
      measure: measureName(measure),
      difference: difference.value,
      ci_low: difference.low,
      ci_high: difference.high,
      verdict,
    })),
  );
  return { tables: { comparison }, record, conclusions: [paired, ...others].flatMap(contrastConclusions) };
}
