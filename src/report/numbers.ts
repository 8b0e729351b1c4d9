// Numbers for prose, with no more digits than their intervals support. CSV is never rounded like this.

import type { Figure } from '../findings/rows.ts';

/** A figure and its 95% interval, which a single game does not give. */
export interface Estimate {
  value: number;
  low: number | null;
  high: number | null;
}

export interface Written {
  /** `52.3%` */
  value: string;
  /** `51.3–53.3%`, or empty when there is no interval. */
  interval: string;
  /** `52.3% (51.3–53.3%)` */
  full: string;
}

const MOST_DECIMALS = 12;
const formats: Intl.NumberFormat[] = [];

function fixed(value: number, decimals: number): string {
  formats[decimals] ??= new Intl.NumberFormat('en-GB', {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: 'negative',
    // So that the two sides of a game add up: 65.5% and 34.5% are 66% and 34%.
    roundingMode: 'halfEven',
  });
  return formats[decimals].format(Number(value.toPrecision(15))).replace('-', '−');
}

/** The decimal place of a number's first digit: 0 for 3.1, 2 for 0.04, −1 for 25. */
function placeOf(size: number): number {
  return Math.min(MOST_DECIMALS, -Math.floor(Math.log10(size) + 1e-9));
}

/** A count or an observed value: whole numbers in full, others to about three digits. */
export function formatNumber(value: number): string {
  if (Number.isInteger(value)) return fixed(value, 0);
  return fixed(value, Math.max(0, placeOf(Math.abs(value)) + 2)).replace(/\.0+$|(\.\d*[1-9])0+$/, '$1');
}

/** A number that was chosen and not measured, so that every digit of it counts. */
export function formatGiven(value: number, isRate = false): string {
  const shown = Number((isRate ? 100 * value : value).toPrecision(12));
  return `${shown.toLocaleString('en-GB', { maximumSignificantDigits: 12 }).replace('-', '−')}${isRate ? '%' : ''}`;
}

/** `1 game`, `2,000 games`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** Adds digits where rounding would turn "seldom" into "never", or "nearly always" into "always". */
function percent(share: number, decimals: number): string {
  const gap = 100 * Math.min(Math.abs(share), Math.abs(1 - share));
  if (gap < 1e-9) return fixed(100 * share, 0);
  return fixed(100 * share, gap <= 0.5 * 10 ** -decimals ? placeOf(gap) : decimals);
}

/** A share of the games played, as a whole percentage. */
export function formatShare(share: number): string {
  return `${percent(share, 0)}%`;
}

/** A chance that was worked out exactly. Rounding never turns "seldom" into "never", nor "nearly always" into "always". */
export function formatChance(chance: number): string {
  if (chance === 0 || chance > 1 - 1e-12) return `${Math.round(100 * chance)}%`;
  if (chance < 0.001) return 'under 0.1%';
  return chance > 0.999 ? 'over 99.9%' : `${(100 * chance).toFixed(1)}%`;
}

/** The last digit written is the first that the interval leaves in doubt. */
export function formatRate({ value, low, high }: Estimate): Written {
  if (low === null || high === null) return written(formatShare(value));
  const decimals = high > low ? Math.max(0, placeOf(50 * (high - low))) : 0;
  return written(`${percent(value, decimals)}%`, percent(low, decimals), `${percent(high, decimals)}%`);
}

/** The last digit written is the first that the interval leaves in doubt. */
export function formatMean({ value, low, high }: Estimate): Written {
  if (low === null || high === null || high - low <= 1e-9 * Math.abs(value)) return written(formatNumber(value));
  const place = placeOf((high - low) / 2);
  // However wide the interval, the value keeps one digit: 0.4 is not 0.
  const wanted = value === 0 ? place : Math.max(place, Math.min(place + 2, placeOf(Math.abs(value))));
  // Rounded to tens, a small interval such as 0–24 would lose too much of its reach.
  const decimals = Math.max(Math.abs(low), Math.abs(high)) < 100 ? Math.max(0, wanted) : wanted;
  const round = (x: number) =>
    decimals >= 0 ? fixed(x, decimals) : fixed(Math.round(x / 10 ** -decimals) * 10 ** -decimals, 0);
  return written(round(value), round(low), round(high));
}

/** `+3.1 (+1.2 to +5.0)`. An interval that just clears 0 gets the digits to show it. */
export function formatDifference({ value, low, high }: Estimate): Written {
  const signed = (text: string) => (text.startsWith('−') || !/[1-9]/.test(text) ? text : `+${text}`);
  if (low === null || high === null || high - low <= 1e-9 * Math.abs(value))
    return written(signed(formatNumber(value)));
  const place = placeOf((high - low) / 2);
  const clearance = Math.max(low, -high);
  const decimals = Math.max(0, place, clearance > 0 ? Math.min(place + 2, placeOf(2 * clearance)) : 0);
  const [middle, ...ends] = [value, low, high].map((number) => signed(fixed(number, decimals)));
  const interval = ends.join(' to ');
  return { value: middle, interval, full: `${middle} (${interval})` };
}

/** A rate or a mean that the games may not have given. */
export function formatFigure({ value, low, high }: Figure, isRate: boolean): Written {
  if (value === null) return written('–');
  return (isRate ? formatRate : formatMean)({ value, low, high });
}

function written(value: string, low?: string, high?: string): Written {
  if (low === undefined) return { value, interval: '', full: value };
  const interval = low.startsWith('−') ? `${low} to ${high}` : `${low}–${high}`;
  return { value, interval, full: `${value} (${interval})` };
}
