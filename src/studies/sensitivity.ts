import type { SensitivityStudy } from '../experiment/study-keys/sensitivity.ts';
import type { Effect, SensitivityRecord } from '../results/records/sensitivity.ts';
import type { Bench, Findings } from './bench.ts';
import { contrastConclusions, playPaired } from './contrast.ts';

export async function sensitivity(study: SensitivityStudy, bench: Bench): Promise<Findings> {
  const { baseline, moves, measure, margin, skipped } = study;
  const variants = [baseline, ...moves.map(({ variant }) => variant)];
  const paired = await playPaired(bench, { variants, measure, margin, detailed: 1 });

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
