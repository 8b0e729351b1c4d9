// Differences in prose. That of two rates is in percentage points, so that it cannot be read as a relative change.

import type { Figure } from '../findings/rows.ts';
import { type Estimate, formatDifference, formatNumber } from './numbers.ts';

/** In percentage points for rates. */
export function inPoints({ value, low, high }: Figure, isRate: boolean): Estimate {
  const scaled = (number: number | null) => (number === null || !isRate ? number : 100 * number);
  return { value: scaled(value) ?? 0, low: scaled(low), high: scaled(high) };
}

/** A table's cell, which a variant whose every game threw leaves empty. */
export function differenceCell(difference: Figure, isRate: boolean): string {
  return difference.value === null ? '–' : formatDifference(inPoints(difference, isRate)).full;
}

/** `+3.1 points (+1.2 to +5.0)` */
export function differenceText(difference: Figure, isRate: boolean): string {
  if (difference.value === null) return 'unknown';
  const { value, interval } = formatDifference(inPoints(difference, isRate));
  return `${withUnit(value, isRate)}${interval && ` (${interval})`}`;
}

/** `3.1 points`, whichever way. */
export function sizeText(difference: Figure, isRate: boolean): string {
  return withUnit(formatDifference(inPoints(difference, isRate)).value.replace(/^[+−]/, ''), isRate);
}

export function marginText(margin: number, isRate: boolean): string {
  return withUnit(formatNumber(Number((isRate ? 100 * margin : margin).toPrecision(12))), isRate);
}

function withUnit(amount: string, isRate: boolean): string {
  if (!isRate) return amount;
  return `${amount} ${/^[+−]?1$/.test(amount) ? 'point' : 'points'}`;
}
