import { type Dot, dotChart } from '../../report/charts/dot-chart.ts';
import { HIGHER, INK, LOWER, NEUTRAL } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { counted, formatDifference, formatGiven } from '../../report/numbers.ts';
import { strongestArmies, strongestFinding } from './checks-view.ts';
import { hasPrices, type PriceRecord } from './record.ts';
import { pointsList, priceAnswer } from './view.ts';

const FAULT_COLOURS = { 'too cheap': HIGHER, 'too dear': LOWER };

export function priceCharts(record: PriceRecord): Chart[] {
  return hasPrices(record) ? [...pricesChart(record), ...strongestChart(record)] : [];
}

/** Drawn as worth less cost, since beside whole prices a narrow interval would be too small to see. */
function pricesChart(record: PriceRecord): Chart[] {
  const units = pointsList(record).flatMap(([, rows]) => rows.filter(({ status }) => status !== 'anchor'));
  const dots = units.flatMap(({ unit, kind, worth, cost, ci_low: low, ci_high: high, print, fault }): Dot[] => {
    if (worth === null || low === null || high === null) return [];
    const costs = print === cost ? `keep ${formatGiven(cost)}` : `${formatGiven(cost)} to ${formatGiven(print)}`;
    const label = `${kind === 'upgrade' ? '+ ' : ''}${unit}: ${costs}`;
    const colour = fault === undefined ? NEUTRAL : FAULT_COLOURS[fault];
    return [{ label, value: worth - cost, low: low - cost, high: high - cost, reference: 0, colour }];
  });
  if (dots.length === 0) return [];
  const open = units.length - dots.length;
  const notes = [
    `How far each unit's worth lies from its old cost, with 95% intervals, from ${counted(record.search.games, 'game')}.`,
    'Blue is too cheap, and orange too expensive. Grey is about right, or not sure.',
    open > 0 ? `Not shown: ${counted(open, 'unit')} with no price.` : '',
  ];
  const title = priceAnswer(record).headline;
  return [
    dotChart({
      name: 'prices',
      title,
      notes,
      dots,
      axis: 'Points above or below the old cost',
      write: formatDifference,
    }),
  ];
}

function strongestChart(record: PriceRecord): Chart[] {
  const title = strongestFinding(record);
  const armies = strongestArmies(record);
  if (title === undefined || armies.length < 2) return [];
  const reference = record.seating === 'alone' ? undefined : 0.5;
  const dots = armies.map(([label, { score }], at): Dot => {
    return { label, ...score, value: score.value ?? 0, reference, colour: at === 0 ? NEUTRAL : INK };
  });
  const notes = ['Scores in fresh games, with 95% intervals.', reference ? 'The dashed line is an even game.' : ''];
  return [dotChart({ name: 'price-strongest', title, notes, dots, axis: 'Score', rates: true, domain: [0, 1] })];
}
