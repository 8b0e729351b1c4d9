import { unknownName } from './nearest.ts';
import type { NumberParam, Scalar, ScalarParam } from './params.ts';

export type Checked = { value: Scalar; problem?: undefined } | { problem: string };

/** The name as the game spells it: an exact match, or else one in another letter case. */
export function matchName(name: string, names: readonly string[]): string | undefined {
  if (names.includes(name)) return name;
  const lowered = name.trim().toLowerCase();
  return names.find((candidate) => candidate.toLowerCase() === lowered);
}

/** Checks one given value against its declaration. Whether a named row exists is known only once all are set. */
export function checkScalar(param: ScalarParam, path: string, given: unknown): Checked {
  const mustBe = (what: string) => ({ problem: `${path} must be ${what}, not ${showValue(given)}.` });
  const isWord = typeof given === 'string' || typeof given === 'number' || typeof given === 'boolean';
  switch (param.kind) {
    case 'int':
    case 'number':
      return fitsNumber(param, given) ? { value: given } : mustBe(describeNumber(param));
    case 'bool':
      return typeof given === 'boolean' ? { value: given } : mustBe('true or false');
    case 'text':
      return isWord ? { value: String(given) } : mustBe('text');
    case 'rowOf':
      if (given === null) return { value: '' };
      return isWord ? { value: String(given) } : mustBe(`the name of a row of ${param.table}`);
    case 'choice': {
      const names = param.choices.map(String);
      if (!isWord) return mustBe(`one of ${names.join(', ')}`);
      const name = matchName(String(given), names);
      if (name === undefined) return { problem: unknownName(`choice for ${path}:`, String(given), names) };
      return { value: param.choices[names.indexOf(name)] };
    }
  }
}

function fitsNumber({ kind, min = -Infinity, max = Infinity }: NumberParam, given: unknown): given is number {
  if (typeof given !== 'number' || !Number.isFinite(given)) return false;
  return (kind === 'number' || Number.isSafeInteger(given)) && given >= min && given <= max;
}

export function describeNumber({ kind, min, max }: Pick<NumberParam, 'kind' | 'min' | 'max'>): string {
  const noun = kind === 'int' ? 'a whole number' : 'a number';
  if (min !== undefined && max !== undefined) return `${noun} from ${min} to ${max}`;
  if (min !== undefined) return `${noun} of at least ${min}`;
  return max === undefined ? noun : `${noun} of at most ${max}`;
}

export function showValue(value: unknown): string {
  if (value === null || value === undefined) return 'empty';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object') return 'a map';
  return typeof value === 'string' ? `"${value}"` : String(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
