import type { Results } from '../../results/results.ts';
import { compareView } from './compare.ts';
import { matchupsView } from './matchups.ts';
import { priceView } from './price.ts';
import { sensitivityView } from './sensitivity.ts';
import { sweepView } from './sweep.ts';
import { tuneView } from './tune.ts';
import type { StudyView } from './view.ts';

/** `undefined` for a plain run, and for one that was cut short. */
export function studyView(results: Results): StudyView | undefined {
  const { study } = results.run;
  switch (study?.kind) {
    case 'compare':
      return compareView(study, results);
    case 'sweep':
      return sweepView(study, results);
    case 'price':
      return priceView(study);
    case 'tune':
      return results.tuning && tuneView(study, results.tuning[0]);
    case 'matchups':
      return matchupsView(study, results);
    case 'sensitivity':
      return sensitivityView(study);
    default:
      return undefined;
  }
}
