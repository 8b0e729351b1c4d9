import { isCooperative, winRateOf } from '../../findings/fairness.ts';
import type { Results } from '../../findings/results.ts';
import type { Figure } from '../../findings/rows.ts';
import { isRate, type Measure, measureName, ofTheParty } from '../../input/measures.ts';
import type { Section } from '../../report/content.ts';
import { formatFigure, formatNumber, formatRate } from '../../report/numbers.ts';
import type { Skipped } from './keys.ts';

const MOST_ROWS = 60;
const MOST_SIDES = 4;

/** Each variant's measure, and beside it the sides' win rates, where the sides are few. */
export function ownFiguresSection(
  results: Results,
  measure: Measure,
  figures: readonly (Figure & { variant: string; label?: string })[],
): Section {
  const { shown, notes } = firstOf(figures, MOST_ROWS, 'run.json');
  const names = new Set(shown.map(({ variant }) => variant));
  const winRates = results.winRates.filter(({ variant }) => names.has(variant));
  const allSides = [...new Set(winRates.map(({ side }) => side))];
  const isParty = isCooperative(results);
  const headOf = (side: string) => measureName(isParty ? ofTheParty({ side }) : { side });
  const distinct = isParty ? allSides.slice(0, 1) : allSides;
  const sides = distinct.length > MOST_SIDES ? [] : distinct.filter((side) => headOf(side) !== measureName(measure));
  const winRateCell = (variant: string, side: string) => {
    const row = winRates.find((candidate) => candidate.variant === variant && candidate.side === side);
    return row === undefined ? '–' : formatRate(winRateOf(row)).full;
  };
  const columns = [
    { head: 'Variant', name: true },
    { head: measureName(measure) },
    ...sides.map((side) => ({ head: headOf(side), optional: true })),
  ];
  const rows = shown.map((figure) => [
    figure.label ?? figure.variant,
    isNeverSeen(figure, measure) ? 'never seen' : formatFigure(figure, isRate(measure)).full,
    ...sides.map((side) => winRateCell(figure.variant, side)),
  ]);
  return { heading: 'Each variant by itself, with 95% intervals', table: { columns, rows }, notes };
}

/** A metric that stayed at 0 may yet be large when it does come, so it is not given as a figure. */
export function isNeverSeen({ value, low }: Figure, measure: Measure): boolean {
  return !isRate(measure) && value === 0 && low === null;
}

/** The start of a long list, with a note that says where the rest is. */
export function firstOf<Row>(rows: readonly Row[], most: number, file: string): { shown: Row[]; notes: string[] } {
  const note = `The first ${most} of ${formatNumber(rows.length)} rows are shown; ${file} has them all.`;
  return { shown: rows.slice(0, most), notes: rows.length > most ? [note] : [] };
}

const MOST_SKIPPED = 20;

export function skippedSection(skipped: readonly Skipped[]): Section[] {
  if (skipped.length === 0) return [];
  const { shown, notes } = firstOf(skipped, MOST_SKIPPED, 'run.json');
  const columns = [
    { head: 'Not played', name: true },
    { head: 'Why', name: true },
  ];
  return [{ heading: 'Skipped', table: { columns, rows: shown.map(({ name, reason }) => [name, reason]) }, notes }];
}
