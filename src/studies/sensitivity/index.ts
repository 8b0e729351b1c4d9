import { INTERVAL } from '../../report/csv.ts';
import { contrastConclusions, playPaired } from '../common/contrast.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { movesFrom, read, type SensitivityStudy, schema } from './keys.ts';
import type { Effect, SensitivityRecord, SensitivityRow } from './record.ts';
import { sensitivityView } from './view.ts';

export default defineStudy({
  schema,
  settles: 'rules',
  read,
  run,
  tables: {
    sensitivity: { file: 'sensitivity.csv', columns: ['param', 'origin', 'value', 'difference', ...INTERVAL] },
  },
  view: sensitivityView,
});

async function run(
  study: SensitivityStudy,
  scope: Scope,
): Promise<Findings<SensitivityRecord, { sensitivity: SensitivityRow[] }>> {
  const { measure, margin } = study;
  const { moves, skipped } = movesFrom(scope.base, study);
  const variants = [scope.base.variant, ...moves.map(({ variant }) => variant)];
  const [paired] = await playPaired(scope, { variants, measure, margin, detailed: 1 });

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
