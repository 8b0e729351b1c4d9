import type { SweepRecord } from '../../results/records/sweep.ts';
import { formatNumber } from '../numbers.ts';
import type { Section } from './view.ts';

/** The start of a long list, with a note that says where the rest is. */
export function firstOf<Row>(rows: readonly Row[], most: number, file: string): { shown: Row[]; notes: string[] } {
  const note = `The first ${most} of ${formatNumber(rows.length)} rows are shown; ${file} has them all.`;
  return { shown: rows.slice(0, most), notes: rows.length > most ? [note] : [] };
}

const MOST_SKIPPED = 20;

export function skippedSection(skipped: SweepRecord['skipped']): Section[] {
  if (skipped.length === 0) return [];
  const { shown, notes } = firstOf(skipped, MOST_SKIPPED, 'run.json');
  const columns = [
    { head: 'Not played', name: true },
    { head: 'Why', name: true },
  ];
  return [{ heading: 'Skipped', table: { columns, rows: shown.map(({ name, reason }) => [name, reason]) }, notes }];
}
