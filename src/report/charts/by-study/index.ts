import type { Results } from '../../../results/results.ts';
import type { Chart } from '../chart.ts';
import { compareCharts } from './compare.ts';
import { matchupsCharts } from './matchups.ts';
import { priceCharts } from './price.ts';
import { sensitivityCharts } from './sensitivity.ts';
import { sweepCharts } from './sweep.ts';
import { tuneCharts } from './tune.ts';

/** The study's own charts, its main one first. */
export function studyCharts(results: Results): Chart[] {
  const { study } = results.run;
  switch (study?.kind) {
    case 'compare':
      return compareCharts(study);
    case 'sweep':
      return sweepCharts(study);
    case 'price':
      return priceCharts(study);
    case 'tune':
      return (results.tuning ?? []).flatMap((row) => tuneCharts(study, row));
    case 'matchups':
      return matchupsCharts(study, results);
    case 'sensitivity':
      return sensitivityCharts(study);
    default:
      return [];
  }
}
