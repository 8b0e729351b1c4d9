import { InputError } from '../experiment/input-error.ts';

const PIPED_WIDTH = 120;

/** How standard output may be dressed. */
export function terminal(): { colour: boolean; width: number } {
  const { isTTY, columns } = process.stdout;
  return { colour: isTTY === true && process.stdout.hasColors(), width: (isTTY && columns) || PIPED_WIDTH };
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/**
 * To standard error. Users' text may be in it, so control characters other than line ends are blanked, and so is the
 * password of a queue's address that was typed in the wrong place.
 */
export function complain(text: string): void {
  const shown = text.replace(/[^\P{Cc}\n]/gu, ' ').replace(/(rediss?:\/+)\S*@/gi, '$1***@');
  process.stderr.write(`${shown}\n`);
}

export function wholeNumber(flag: string, text: string, least: number): number {
  const value = /^\d+(_\d+)*$/.test(text.trim()) ? Number(text.replaceAll('_', '')) : NaN;
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new InputError(`${flag} must be a whole number of at least ${least}, not "${text}".`);
}
