import { plainName } from '../dice/parse.ts';
import { splitList } from '../engine/param-lists.ts';
import { isRecord } from '../engine/param-values.ts';
import type { Scalar } from '../engine/params.ts';
import type { Path } from './faults.ts';

/** A group of a rulebook's parameters, as a game receives it. */
export interface Group {
  readonly [key: string]: Scalar | Group | undefined;
}

export const groupOf = (value: unknown): Group => (isRecord(value) ? (value as Group) : {});

export function isNone(value: unknown): boolean {
  return value === undefined || (typeof value === 'string' && /^([-–—−]*|n\/?a|none)$/i.test(value.trim()));
}

/** Two values in one cell, such as `3/4` or `3+/5++`. `1/2` by itself is a half. */
export function isPair(cell: unknown): boolean {
  return typeof cell === 'string' && /^(?!1\/\d+$)\d+[+"”]{0,2} ?\/ ?(\d+[+"”]{0,2}|[-–])$/.test(cell);
}

/** Every value of a group, with the keys that lead to it. */
export function leavesOf(group: unknown, path: Path = []): [Path, Scalar][] {
  return Object.entries(groupOf(group)).flatMap(([key, value]): [Path, Scalar][] =>
    isRecord(value) ? leavesOf(value, [...path, key]) : [[[...path, key], value as Scalar]],
  );
}

/** A parameter holds a list or a map as JSON. */
export function dataOf(value: unknown): unknown {
  if (typeof value !== 'string' || !/^[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** A list, one value, or text with commas. */
export function itemsOf(value: unknown): unknown[] {
  const data = dataOf(value);
  if (Array.isArray(data)) return data;
  return isNone(data) ? [] : typeof data === 'string' ? splitList(data) : [data];
}

/** NaN for a list or a map too. */
export const numberOf = (value: unknown) => (typeof value === 'object' ? Number.NaN : Number(value));

export const textOf = (value: unknown) => (typeof value === 'object' ? JSON.stringify(value) : String(value));

/** The name as the rulebook spells it, whatever the letter case and spacing. */
export function spelt<Name extends string>(written: unknown, names: readonly Name[]): Name | undefined {
  if (typeof written === 'object') return undefined;
  const plain = plainName(String(written));
  return names.find((name) => name === written) ?? names.find((name) => plainName(name) === plain);
}

export function boolOf(value: unknown): boolean | undefined {
  if (typeof value !== 'string') return typeof value === 'boolean' ? value : undefined;
  return /^(true|yes|on)$/i.test(value.trim()) || (/^(false|no|off)$/i.test(value.trim()) ? false : undefined);
}
