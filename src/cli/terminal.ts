import { InputError } from '../input/problems.ts';

const PIPED_WIDTH = 120;

/** How standard output may be dressed. A child process has no terminal, and is told of its parent's. */
export function terminal(): { colour: boolean; width: number } {
  if (process.env.EVENKEEL_TERMINAL) return JSON.parse(process.env.EVENKEEL_TERMINAL);
  const { isTTY, columns } = process.stdout;
  return { colour: isTTY === true && process.stdout.hasColors(), width: (isTTY && columns) || PIPED_WIDTH };
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Users' text, with control characters other than line ends blanked. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ');
}

/** To standard error. The password of a queue's address that was typed in the wrong place is hidden. */
export function complain(text: string): void {
  const shown = printable(text).replace(/(rediss?:\/+)\S*@/gi, '$1***@');
  process.stderr.write(`${shown}\n`);
}

/** `2026-03-14 21:05`, by the reader's own clock. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

export function wholeNumber(flag: string, text: string, least: number): number {
  const value = /^\d+(_\d+)*$/.test(text.trim()) ? Number(text.replaceAll('_', '')) : NaN;
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new InputError(`${flag} must be a whole number of at least ${least}, not "${text}".`);
}

export const EXIT = { done: 0, unmet: 1, badInput: 2, fault: 3, interrupted: 130 } as const;
