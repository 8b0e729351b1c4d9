import { contrastConclusions, playPaired } from '../common/contrast.ts';
import type { Findings, Scope } from '../study.ts';
import type { SensitivityStudy } from './keys.ts';
import type { Effect, SensitivityRecord } from './record.ts';

export async function sensitivity(study: SensitivityStudy, scope: Scope): Promise<Findings> {
  const { baseline, moves, measure, margin, skipped } = study;
  const variants = [baseline, ...moves.map(({ variant }) => variant)];
  const paired = await playPaired(scope, { variants, measure, margin, detailed: 1 });

  const sizeOf = ({ difference }: Effect) => Math.abs(difference.value ?? 0);
  const effects = paired.contrasts
    .map((contrast, index): Effect => ({ ...contrast, ...moves[index].move }))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const record: SensitivityRecord = { kind: 'sensitivity', ...paired, contrasts: effects, skipped };
  const rows = effects.map(({ path, origin = '', to, difference }) => ({
    param: path,
    origin,
    value: to,
    difference: difference.value,
    ci_low: difference.low,
    ci_high: difference.high,
  }));
  return {
    tables: { sensitivity: rows },
    record,
    conclusions: contrastConclusions(record),
    subjects: variants.map(({ name }) => name),
  };
}
