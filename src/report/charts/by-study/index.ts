import type { Results } from '../../../results/results.ts';
import type { Chart } from '../chart.ts';

/** The study's own charts, its main one first. */
export function studyCharts(results: Results): Chart[] {
  const { study } = results.run;
  switch (study?.kind) {
    default:
      return [];
  }
}
