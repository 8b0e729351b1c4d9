import { isRate, measureName } from '../../input/measures.ts';
import type { Heading } from '../../report/charts/chart.ts';
import { dotChart } from '../../report/charts/dot-chart.ts';
import { HIGHER, INK, LOWER, NEUTRAL } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { inPoints, marginText } from '../../report/differences.ts';
import { counted, formatDifference, formatNumber } from '../../report/numbers.ts';
import type { Contrast, PairedRecord, Verdict } from './contrast.ts';

// What the views of `compare` and `sensitivity` share.

type Paired = PairedRecord<Contrast>;

export function isDifferent({ verdict }: Contrast): boolean {
  return verdict === 'higher' || verdict === 'lower';
}

export function differenceHead({ measure }: Paired): string {
  return isRate(measure) ? 'Difference, in points' : 'Difference';
}

/** How far the intervals can be trusted. */
export function intervalNote({ contrasts, games }: Paired): string {
  const played = `Each variant played ${counted(games, 'game')}, on the same dice.`;
  if (contrasts.length === 1) return `${played} Intervals are 95%.`;
  const differences = `${formatNumber(contrasts.length)} differences`;
  return `${played} The intervals of the ${differences} are widened, so that all hold together 95% of the time.`;
}

export function marginNote({ margin, measure }: Paired): string {
  if (margin === 0) return '';
  return `Equivalent means that the whole interval lies within ${marginText(margin, isRate(measure))} of no difference.`;
}

/** A sentence on the games that would settle what is undecided. Empty when nothing is. */
export function gamesNeededNote({ contrasts, games, stoppedEarly }: Paired): string {
  const undecided = contrasts.filter(({ verdict }) => verdict === 'undecided');
  if (undecided.length === 0) return '';
  const which = contrasts.length === 1 ? 'it' : `the ${formatNumber(undecided.length)} undecided`;
  const needed = Math.max(...undecided.map(({ gamesNeeded }) => gamesNeeded ?? Infinity));
  if (needed === Infinity) return `These games do not show how many more would settle ${which}.`;
  const how = `set games to ${formatNumber(needed)}${stoppedEarly ? ' and leave out precision' : ''}`;
  return `About ${formatNumber(needed - games)} more games of each variant should settle ${which}: ${how}.`;
}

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
    'The line through each dot shows how far luck may have moved it.',
    'Blue is clearly higher, orange clearly lower, black about the same and grey undecided.',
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
