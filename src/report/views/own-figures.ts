import { winRateOf } from '../../results/fairness.ts';
import { isRate, type Measure, measureName } from '../../results/measures.ts';
import type { Figure, Results } from '../../results/results.ts';
import { formatFigure, formatRate } from '../numbers.ts';
import { firstOf } from './long-tables.ts';
import type { Section } from './view.ts';

const MOST_ROWS = 60;
const MOST_SIDES = 4;

/** Each variant's measure, and beside it the sides' win rates, where the sides are few. */
export function ownFiguresSection(
  results: Results,
  measure: Measure,
  figures: readonly (Figure & { variant: string })[],
): Section {
  const { shown, notes } = firstOf(figures, MOST_ROWS, 'run.json');
  const names = new Set(shown.map(({ variant }) => variant));
  const winRates = results.winRates.filter(({ variant }) => names.has(variant));
  const allSides = [...new Set(winRates.map(({ side }) => side))];
  const isMeasured = (side: string) => measureName({ side }) === measureName(measure);
  const sides = allSides.length > MOST_SIDES ? [] : allSides.filter((side) => !isMeasured(side));
  const winRateCell = (variant: string, side: string) => {
    const row = winRates.find((candidate) => candidate.variant === variant && candidate.side === side);
    return row === undefined ? '–' : formatRate(winRateOf(row)).full;
  };
  const columns = [
    { head: 'Variant', name: true },
    { head: measureName(measure) },
    ...sides.map((side) => ({ head: measureName({ side }), optional: true })),
  ];
  const rows = shown.map((figure) => [
    figure.variant,
    formatFigure(figure, isRate(measure)).full,
    ...sides.map((side) => winRateCell(figure.variant, side)),
  ]);
  return { heading: 'Each variant by itself, with 95% intervals', table: { columns, rows }, notes };
}
