import { featured, type Results } from '../../findings/results.ts';
import type { Chart } from '../content.ts';
import { leadingMetrics } from '../series.ts';
import { lengthCharts, metricCharts, sourceCharts } from './metrics.ts';
import { winRateCharts } from './win-rates.ts';

export { chartFiles } from './files.ts';

/** The part of the report that a chart belongs in. */
export type Topic = 'wins' | 'length' | `metric ${string}`;

/** A run's charts but those by source, in reading order. One that would have no data is left out. */
export function chartsOf(whole: Results): (Chart & { topic: Topic })[] {
  const results = featured(whole);
  const metrics = leadingMetrics(results);
  const names = fileNames(metrics);
  const about = (topic: Topic, charts: Chart[]) => charts.map((chart) => ({ ...chart, topic }));
  return [
    ...about('wins', winRateCharts(results)),
    ...about('length', lengthCharts(results)),
    ...metrics.flatMap((metric, index) => about(`metric ${metric}`, metricCharts(results, metric, names[index]))),
  ];
}

/** One of the leading metrics by source, in one variant. */
export function chartsBySource(results: Results, metric: string, variant: string): Chart[] {
  const metrics = leadingMetrics(results);
  return sourceCharts(results, metric, fileNames(metrics)[metrics.indexOf(metric)], variant);
}

/** Safe on any file system, and distinct even on one that ignores letter case. */
export function fileNames(metrics: string[]): string[] {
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
