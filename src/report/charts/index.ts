import { featured } from '../../results/featured.ts';
import type { Results } from '../../results/results.ts';
import { leadingMetrics } from '../series.ts';
import { studyCharts } from './by-study/index.ts';
import type { Chart } from './chart.ts';
import { lengthCharts, metricCharts } from './metrics.ts';
import { winRateCharts } from './win-rates.ts';

export type { Chart } from './chart.ts';
export { chartFiles } from './files.ts';

/** A run's charts, in reading order. One that would have no data is left out. */
export function chartsOf(results: Results): Chart[] {
  return [...studyCharts(results), ...commonCharts(featured(results))];
}

function commonCharts(results: Results): Chart[] {
  const metrics = leadingMetrics(results);
  const names = fileNames(metrics);
  return [
    ...winRateCharts(results),
    ...lengthCharts(results),
    ...metrics.flatMap((metric, index) => metricCharts(results, metric, names[index])),
  ];
}

/** Safe on any file system, and distinct even on one that ignores letter case. */
function fileNames(metrics: string[]): string[] {
  const taken = new Set<string>();
  return metrics.map((metric) => {
    const words = metric
      .replace(/([a-z])([A-Z])/g, '$1-$2')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? ['metric'];
    const stem = words.join('-').slice(0, 60);
    let name = stem;
    for (let copy = 2; taken.has(name); copy++) name = `${stem}-${copy}`;
    taken.add(name);
    return name;
  });
}
