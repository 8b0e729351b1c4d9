import type { Results } from '../../results/results.ts';
import type { StudyView } from './view.ts';

/** `undefined` for a plain run, and for one that was cut short. */
export function studyView(results: Results): StudyView | undefined {
  const { study } = results.run;
  switch (study?.kind) {
    default:
      return undefined;
  }
}
