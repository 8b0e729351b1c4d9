import type { NumberParam } from '../engine/params.ts';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** A thousand to some, and one to others. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;

/** Reads `10_000`, `1e4` and `50%`. Whatever is no such number comes back as it was, for its check to refuse. */
export function readNumber(value: unknown, { kind, max }: Pick<NumberParam, 'kind' | 'max'>): unknown {
  if (typeof value !== 'string') return value;
  const text = value
    .trim()
    .replace('−', '-')
    .replace(/(?<=\d)_(?=\d)/g, '');
  if (kind === 'int' && AMBIGUOUS.test(text)) return value;
  if (DECIMAL.test(text)) return Number(text);
  // A whole number, or one that runs to 100, may itself count per cent: 100% could then mean 1 or 100.
  if (kind === 'int' || max === 100 || !text.endsWith('%')) return value;
  const share = text.slice(0, -1).trimEnd();
  return DECIMAL.test(share) && !/e/i.test(share) ? Number(`${share}e-2`) : value;
}

/** Reads the words that people and spreadsheets use for true and false. */
export function readBool(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (/^(true|yes|on)$/i.test(value.trim())) return true;
  return /^(false|no|off)$/i.test(value.trim()) ? false : value;
}
