import type { Results } from '../findings/results.ts';
import { isRate, measureName } from '../input/measures.ts';
import type { Section } from './content.ts';
import { formatFigure, formatGiven, formatNumber } from './numbers.ts';

const STATUS = { met: 'met', doubtful: 'met, but too close to call', unmet: 'NOT MET' };
const MOST_ROWS = 40;

/** Of too many rows, those that need attention come first. */
export function foremost<Row>(rows: readonly Row[], needsAttention: (row: Row) => boolean, file: string) {
  if (rows.length <= MOST_ROWS) return { shown: rows, notes: [] };
  const shown = [...rows.filter(needsAttention), ...rows.filter((row) => !needsAttention(row))].slice(0, MOST_ROWS);
  return { shown, notes: [`${MOST_ROWS} of ${formatNumber(rows.length)} rows are shown; ${file} has them all.`] };
}

/** What `expect` found, for a run that has it. */
export function expectSection({ run: { expectations = [] } }: Results): Section[] {
  if (expectations.length === 0) return [];
  const { shown, notes } = foremost(expectations, ({ status }) => status !== 'met', 'run.json');
  const rows = shown.map((record) => {
    const rate = isRate(record.measure);
    const ends = record.between.map((end) => formatGiven(end, rate));
    return [
      record.variant,
      measureName(record.measure),
      ends.join(' to '),
      formatFigure(record, rate).full,
      STATUS[record.status],
    ];
  });
  const columns = [
    { head: 'Variant', name: true },
    { head: 'Measure', name: true },
    { head: 'Expected' },
    { head: 'Found (95% interval)' },
    { head: 'Test', name: true },
  ];
  return [{ heading: 'Balance tests', table: { columns, rows }, notes }];
}
