import { isRate, measureName } from '../../../results/measures.ts';
import type { Contrast, PairedRecord } from '../../../results/records/contrast.ts';
import type { Verdict } from '../../../results/study-rows.ts';
import { inPoints } from '../../differences.ts';
import { formatDifference } from '../../numbers.ts';
import { intervalNote } from '../../views/contrast.ts';
import type { Chart, Heading } from '../chart.ts';
import { dotChart } from '../dot-chart.ts';
import { HIGHER, INK, LOWER, NEUTRAL } from '../theme.ts';

const COLOURS: Record<Verdict, string> = { higher: HIGHER, lower: LOWER, equivalent: INK, undecided: NEUTRAL };

/** Differences from a baseline, each with its verdict. */
export function differenceCharts<Each extends Contrast>(
  record: PairedRecord<Each>,
  heading: Heading,
  rows: { shown: readonly Each[]; labelOf(contrast: Each): string },
): Chart[] {
  const { measure, margin } = record;
  const rate = isRate(measure);
  const dots = rows.shown
    .filter(({ difference }) => difference.value !== null)
    .map((contrast) => ({
      ...inPoints(contrast.difference, rate),
      label: rows.labelOf(contrast),
      colour: COLOURS[contrast.verdict],
      reference: 0,
      note: `Verdict: ${contrast.verdict}`,
    }));
  if (dots.length === 0) return [];
  // The axis always holds the margin, so that a difference too small to matter also looks small.
  const least = rate ? 100 * margin : margin;
  const ends = dots.flatMap(({ value, low, high }) => [low ?? value, high ?? value]);
  const [left, right] = [Math.min(-least, ...ends), Math.max(least, ...ends)];
  const room = 0.03 * (right - left) || 1;
  const notes = [
    ...heading.notes,
    intervalNote(record),
    'Blue is higher, orange lower, black equivalent and grey undecided.',
  ];
  const axis = `Change in ${measureName(measure)}${rate ? ', in percentage points' : ''}`;
  return [
    dotChart({
      ...heading,
      notes,
      dots,
      axis,
      domain: [left - room, right + room],
      write: formatDifference,
    }),
  ];
}
