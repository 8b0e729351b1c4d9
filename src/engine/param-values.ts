import { unknownName } from './nearest.ts';
import {
  type Checked,
  listText,
  NONE,
  type NumberParam,
  type RollParam,
  type Scalar,
  type ScalarParam,
} from './params.ts';

/** The name as the game spells it: an exact match, or else one in another letter case. */
export function matchName(name: string, names: readonly string[]): string | undefined {
  if (names.includes(name)) return name;
  const lowered = name.trim().toLowerCase();
  return names.find((candidate) => candidate.toLowerCase() === lowered);
}

/** The same for `Max damage`, `max_damage` and `maxDamage`. The sign of `-1` and the gap in `1-2` still count. */
export function looseKey(name: string): string {
  const spaced = name.normalize().trim().toLowerCase().replace(/\s+/g, ' ');
  return spaced.replace(/(?<=\p{L})[ _-](?=[\p{L}\p{N}])|(?<=\p{N})[ _-](?=\p{L})/gu, '');
}

export function isNumberParam(param: { kind: string } | undefined): param is NumberParam {
  return param?.kind === 'int' || param?.kind === 'number';
}

const texts = new WeakMap<object, string>();
const rolls = new WeakMap<RollParam, Map<string, object>>();

/** Notes the text that a roll or a list was read from. */
export function withText<Value extends object>(value: Value, text: string): Value {
  texts.set(value, text);
  return value;
}

/** A resolved value as a setting would give it. */
export function plainValue(value: unknown): Scalar {
  return typeof value === 'object' && value !== null ? (texts.get(value) ?? String(value)) : (value as Scalar);
}

/** Each text is parsed once, since a column holds few different rolls. */
export function rollOf(param: RollParam, text: string): object | typeof NONE {
  if (text === NONE && param.none === NONE) return NONE;
  const known = rolls.get(param) ?? new Map<string, object>();
  const roll = known.get(text) ?? withText(param.parse(text), text);
  rolls.set(param, known.set(text, roll));
  return roll;
}

/** Checks one given value against its declaration. Whether a named row exists is known only once all are set. */
export function checkScalar(param: ScalarParam, path: string, given: unknown): Checked {
  if (param.read !== undefined) {
    const read = param.read(given);
    return read.problem === undefined ? read : { problem: `${path}: ${read.problem}` };
  }
  const mustBe = (what: string) => ({ problem: `${path} must be ${what}, not ${showValue(given)}.` });
  const isWord = typeof given === 'string' || typeof given === 'number' || typeof given === 'boolean';
  switch (param.kind) {
    case 'int':
    case 'number':
      if (param.none !== undefined && given === param.none) return { value: param.none };
      return fitsNumber(param, given) ? { value: given } : mustBe(describeNumber(param));
    case 'roll':
      if (typeof given !== 'string' && typeof given !== 'number') return mustBe('a roll such as 2d6+1, or a number');
      try {
        rollOf(param, String(given).trim());
        return { value: String(given).trim() };
      } catch (error) {
        return { problem: `${mustBe('a roll such as 2d6+1, or a number').problem} ${(error as Error).message}` };
      }
    case 'list': {
      const items = Array.isArray(given) ? given : [given ?? ''];
      if (items.some((item) => typeof item === 'object')) return mustBe('a list of names');
      return { value: Array.isArray(given) ? listText(given.map(String)) : String(items[0]) };
    }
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
