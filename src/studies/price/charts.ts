import { type Dot, dotChart } from '../../report/charts/dot-chart.ts';
import { HIGHER, INK, LOWER, NEUTRAL } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { counted, formatNumber } from '../../report/numbers.ts';
import { hasPrices, type PriceRecord } from './record.ts';
import { evennessFinding, priceAnswer } from './view.ts';

const FAULT_COLOURS = { 'too cheap': HIGHER, 'too dear': LOWER };

export function priceCharts(record: PriceRecord): Chart[] {
  return hasPrices(record) ? [pricesChart(record), ...evennessChart(record)] : [];
}

function pricesChart(record: PriceRecord): Chart {
  const dots = record.units.flatMap((unit): Dot[] => {
    const { worth, cost, ci_low: low, ci_high: high, status, print, fault } = unit;
    if (worth === null) return [];
    const label = status === 'priced' ? unit.unit : `${unit.unit} (${status})`;
    const note = `Costs ${cost} now; print ${print}`;
    const colour = fault === undefined ? NEUTRAL : FAULT_COLOURS[fault];
    return [{ label, value: worth, low, high, reference: cost, colour, note }];
  });
  const open = record.units.length - dots.length;
  const notes = [
    `Prices with 95% intervals, from ${counted(record.search.games, 'game')} between random armies.`,
    'A dashed line is the cost now. Blue units are clearly worth more than they cost, and red ones less.',
    open > 0 ? `Not shown: ${counted(open, 'unit')} with no estimate.` : '',
  ];
  return dotChart({ name: 'prices', title: priceAnswer(record).headline, notes, dots, axis: 'Points' });
}

function evennessChart(record: PriceRecord): Chart[] {
  const title = evennessFinding(record);
  const { before, after } = record.confirmation ?? {};
  if (title === undefined || before === undefined || after === undefined) return [];
  const dots = [before, after].map(({ lopsidedness: { value, low, high }, games }, index) => ({
    label: ['Old costs', 'New costs'][index],
    colour: [NEUTRAL, INK][index],
    value: 100 * (value ?? 0),
    low: 100 * (low ?? 0),
    high: 100 * (high ?? 0),
    note: counted(games, 'game'),
  }));
  const notes = [
    `Root mean square over ${formatNumber(after.pairings)} pairings of fresh random armies, with 95% intervals.`,
    'Luck and the edge of the seat are taken out, so 0 is a perfect table.',
  ];
  return [dotChart({ name: 'price-evenness', title, notes, dots, axis: 'Percentage points from a score of 50%' })];
}
