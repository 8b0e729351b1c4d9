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

/** As designers write "does not apply". */
export function isNone(text: string): boolean {
  return /^([-‐‑‒–—―−]{1,3}|n\/a|n\.a\.?|na|none|nil|melee)$/i.test(text.trim());
}

const LENGTHS: Readonly<Record<string, string>> = {
  inches: `["”“″]|''|’’|in\\.?|inch(?:es)?`,
  feet: 'ft\\.?|feet',
  centimetres: 'cm',
  millimetres: 'mm',
};
const COUNTERS = 'pts?\\.?|points?|pkt\\.?|punkte|puntos|gp|gc|gold|coins?|cr|credits?|hex(?:es)?|squares?|\\p{Sc}';
/** Of a roll to make, a length, or a sum of money or points. */
export const UNIT = new RegExp(` ?(?:${[...Object.values(LENGTHS), COUNTERS].join('|')})$`, 'iu');

/** A number as a designer writes it, taken apart: `18+"`, `$3`, `20 pts`, `4*`. `bare` may still be no number. */
export function withoutMarks(text: string): { bare: string; hasFootnote: boolean; length?: string } {
  if (text.length > 100) return { bare: text, hasFootnote: false };
  const unnoted = text.trim().replace(/(?<=.) ?[*†‡]+$/, '');
  const target = (marked: string) => marked.replace(/(?<=[\d"”″]) ?\+{1,3}$/, '');
  const unit = UNIT.exec(target(unnoted))?.[0].trim() ?? '';
  const bare = target(target(unnoted).replace(UNIT, '').trimEnd()).replace(/^([+\-−]?)\p{Sc}\s?/u, '$1');
  const length = Object.keys(LENGTHS).find((name) => new RegExp(`^(?:${LENGTHS[name]})$`, 'i').test(unit));
  return { bare, hasFootnote: unnoted !== text.trim(), length };
}

/** Reads `1/4`, `½` and `1 1/2`. Only a proper fraction in its lowest terms counts: `10/20` and `3/2` are two values. */
export function readFraction(text: string): number | undefined {
  const spelt = text.replace(/ ?[¼-¾⅐-⅞]/, (glyph) => ` ${glyph.trim().normalize('NFKC')}`);
  const [, sign, whole = '0', top, bottom] = /^([+\-−]?) ?(?:(\d{1,9}) )?(\d\d?) ?[/⁄] ?(\d{1,3})$/.exec(spelt) ?? [];
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  if (top === undefined || Number(top) >= Number(bottom) || divisor(Number(top), Number(bottom)) !== 1)
    return undefined;
  return (sign === '' || sign === '+' ? 1 : -1) * (Number(whole) + Number(top) / Number(bottom));
}
