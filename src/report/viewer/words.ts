import type { Recording } from '../../findings/recording.ts';
import { counted, formatNumber } from '../numbers.ts';
import { endingLine } from '../replay-text.ts';
import { sentence } from '../text.ts';

export function endingOf(recording: Recording): string {
  const { stalled, length } = recording;
  return stalled === undefined ? endingLine(recording) : `After ${counted(length, 'step')}, the game ${stalled}.`;
}

/** How many actions were left out before this step. */
export function skippedBefore(steps: Recording['steps'], index: number): number {
  return index === 0 ? 0 : Math.max(0, steps[index].number - steps[index - 1].number - 1);
}

/** The index of the first step after those that were left out, or −1. */
export function gapIn({ steps }: Recording): number {
  return steps.findIndex((_, index) => skippedBefore(steps, index) > 0);
}

/** What the reader is not shown, and why. */
export function omissionsOf(recording: Recording): string[] {
  const { steps, faults } = recording;
  const gap = gapIn(recording);
  const notes = faults.map((fault) => `${sentence(fault)} The replay does without it.`);
  if (gap < 0) return notes;
  const [from, to] = [steps[gap - 1].number + 1, steps[gap].number - 1].map(formatNumber);
  return [`This game is too long to show whole: steps ${from} to ${to} are left out.`, ...notes];
}
