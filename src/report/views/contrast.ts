// What the views of `compare` and `sensitivity` share.

import { isRate } from '../../results/measures.ts';
import type { Contrast, PairedRecord } from '../../results/records/contrast.ts';
import { marginText } from '../differences.ts';
import { counted, formatNumber } from '../numbers.ts';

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
