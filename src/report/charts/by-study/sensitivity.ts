import type { Effect, SensitivityRecord } from '../../../results/records/sensitivity.ts';
import { formatNumber } from '../../numbers.ts';
import { moveText, sensitivityAnswer } from '../../views/sensitivity.ts';
import type { Chart } from '../chart.ts';
import { differenceCharts } from './differences.ts';

const MOST_MOVES = 25;

export function sensitivityCharts(record: SensitivityRecord): Chart[] {
  const { contrasts: effects } = record;
  const notes = [
    'Each row moves one parameter alone. The dashed line is the rules as they stand.',
    effects.length > MOST_MOVES
      ? `The ${MOST_MOVES} largest of ${formatNumber(effects.length)} effects are shown.`
      : '',
  ];
  const labelOf = (effect: Effect) => `${effect.path} ${moveText(effect)}${effect.origin ? ` (${effect.origin})` : ''}`;
  const heading = { name: 'sensitivity', title: sensitivityAnswer(record).headline, notes };
  return differenceCharts(record, heading, { shown: effects.slice(0, MOST_MOVES), labelOf });
}
