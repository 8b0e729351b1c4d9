import type { Conclusion, Results } from '../findings/results.ts';
import { isRate, measureName } from '../input/measures.ts';
import type { Section } from './content.ts';
import { differenceText } from './differences.ts';
import { formatFigure, formatGiven, formatNumber } from './numbers.ts';
import { listed } from './text.ts';

const STATUS = { met: 'met', doubtful: 'met, but too close to call', unmet: 'NOT MET' };
const MOST_ROWS = 40;

/** What `expect` and `crossCheck` found, for a run that has them. */
export function checkSections(results: Results): Section[] {
  return [...expectSection(results), ...crossCheckSection(results)];
}

/** Of too many rows, those that need attention come first. */
function foremost<Row>(rows: readonly Row[], needsAttention: (row: Row) => boolean, file: string) {
  if (rows.length <= MOST_ROWS) return { shown: rows, notes: [] };
  const shown = [...rows.filter(needsAttention), ...rows.filter((row) => !needsAttention(row))].slice(0, MOST_ROWS);
  return { shown, notes: [`${MOST_ROWS} of ${formatNumber(rows.length)} rows are shown; ${file} has them all.`] };
}

function expectSection({ run: { expectations = [] } }: Results): Section[] {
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

function crossCheckSection({ run, winRates, crossCheck, repeats = [] }: Results): Section[] {
  if (crossCheck === undefined) return [];
  const own = listed([...new Set(winRates.map((row) => row.agent))]);
  const changes = (name: string) => crossCheck.filter((row) => row.conclusion === name && row.changed);
  const { shown, notes } = foremost(run.conclusions ?? [], ({ name }) => changes(name).length > 0, 'cross-check.csv');
  const line = (first: string, agent: string, conclusion: Conclusion, changed: boolean) => {
    const verdict = [conclusion.verdict, changed && '(CHANGED)'].filter(Boolean).join(' ');
    return [first, agent, foundText(conclusion), verdict];
  };
  const rows = shown.flatMap((original) => [
    line(original.name, own, original, false),
    ...repeats.flatMap(({ agent, run: { conclusions = [] } }) => {
      const again = conclusions.find(({ name }) => name === original.name);
      const changed = changes(original.name).some((row) => row.agent === agent);
      return again === undefined ? [] : [line('', agent, again, changed)];
    }),
  ]);
  const columns = [
    { head: 'Conclusion', name: true },
    { head: 'Agent', name: true },
    { head: 'Found (95% interval)' },
    { head: 'Verdict', name: true },
  ];
  const summary = crossCheck.some((row) => row.changed)
    ? 'Some conclusions depend on who plays.'
    : `No conclusion was shown to change with ${listed(repeats.map(({ agent }) => agent))}.`;
  const spread = 'Each interval shows the luck of the dice alone. The gaps between agents come on top of it.';
  return [
    { heading: 'Cross-check with other agents', table: { columns, rows }, notes: [`${summary} ${spread}`, ...notes] },
  ];
}

function foundText(conclusion: Conclusion): string {
  const { isRate: rate, isDifference } = conclusion;
  return isDifference ? differenceText(conclusion, rate) : formatFigure(conclusion, rate).full;
}
