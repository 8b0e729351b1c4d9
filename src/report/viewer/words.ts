import type { Recording } from '../../findings/recording.ts';
import { counted, formatNumber } from '../numbers.ts';
import { endingLine } from '../replay-text.ts';
import { sentence } from '../text.ts';

export function endingOf(recording: Recording): string {
  const { stalled, length } = recording;
  return stalled === undefined ? endingLine(recording) : `After ${counted(length, 'step')}, the game ${stalled}.`;
}

/** The index of the first step after those that were left out, or −1. */
export function gapIn({ steps }: Recording): number {
  return steps.findIndex(({ number }, index) => number !== index);
}

/** What the reader is not shown, and why. */
export function omissionsOf(recording: Recording): string[] {
  const { steps, faults } = recording;
  const gap = gapIn(recording);
  const notes = faults.map((fault) => `${sentence(fault)} The replay does without it.`);
  if (gap < 0) return notes;
  const [from, to] = [gap, steps[gap].number - 1].map(formatNumber);
  return [`This game is too long to show whole: steps ${from} to ${to} are left out.`, ...notes];
}
