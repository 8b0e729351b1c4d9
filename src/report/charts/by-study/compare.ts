import type { CompareRecord } from '../../../results/records/compare.ts';
import { compareAnswer } from '../../views/compare.ts';
import type { Chart } from '../chart.ts';
import { differenceCharts } from './differences.ts';

export function compareCharts(record: CompareRecord): Chart[] {
  const notes = [`The dashed line is the baseline, "${record.baseline.variant}".`];
  const heading = { name: 'comparison', title: compareAnswer(record).headline, notes };
  return differenceCharts(record, heading, { shown: record.contrasts, labelOf: ({ variant }) => variant });
}
