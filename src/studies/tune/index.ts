import { INTERVAL } from '../../report/csv.ts';
import { defineStudy, type Scope } from '../study.ts';
import { freshGamesOf } from './confirm.ts';
import { tuneSeveral } from './joint.ts';
import { jointView } from './joint-view.ts';
import { type JointStudy, read, schema, type TuneStudy } from './keys.ts';
import { tuneOne } from './single.ts';
import { tuneView } from './view.ts';

const CONFIRMED = ['target', 'confirmed', 'confirmed_low', 'confirmed_high'] as const;

export default defineStudy({
  schema,
  read,
  run(study: TuneStudy | JointStudy, scope: Scope) {
    scope.plan(scope.experiment.games + freshGamesOf(scope));
    return 'numbers' in study ? tuneSeveral(study, scope) : tuneOne(study, scope);
  },
  tables: {
    tuning: { file: 'tuning.csv', columns: ['param', 'value', ...INTERVAL, ...CONFIRMED, 'status'] },
    goals: { file: 'goals.csv', columns: ['measure', ...CONFIRMED, 'met'] },
  },
  advises: ({ today = [] }, { tuning }) =>
    tuning.flatMap(({ param: path, value: to, status }, index) =>
      to === null || to === today[index] || status === 'unreachable' ? [] : { path, from: today[index], to },
    ),
  view: (record, results) => (record.joint ? jointView(record, record.joint, results) : tuneView(record, results)),
});
