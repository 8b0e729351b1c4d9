import { resolve } from 'node:path';
import { unknownName } from '../engine/nearest.ts';
import { isRecord, showValue } from '../engine/param-values.ts';
import { MAX_DEPTH, MAX_VALUES } from './limits.ts';
import { InputError, type Problems } from './problems.ts';

export type Key = string | number;

/** A value with its members in written order, which a plain object loses for keys such as "300" and "200". */
export interface Tree {
  value: unknown;
  /** Of its key, in a map. */
  offset?: number;
  members?: Map<Key, Tree>;
}

/** A file, a flag or an object. */
export interface Source {
  problems: Problems;
  /** Where its paths start from. */
  folder: string;
  place(path: readonly Key[], offset: number | undefined): string;
}

/** Part of what the user wrote. It knows its place, so whoever reads it can report a problem there. */
export class Written {
  readonly source: Source;
  readonly path: readonly Key[];
  private readonly tree: Tree;

  constructor(source: Source, tree: Tree, path: readonly Key[] = []) {
    this.source = source;
    this.tree = tree;
    this.path = path;
  }

  /** Plain data. A number whose spelling would be lost (`007`, `1.50`) is still text: see `numbers.ts`. */
  get value(): unknown {
    return this.tree.value;
  }

  /** A key with nothing after it counts as left out. */
  get isGiven(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Its last key, as text. */
  get key(): string {
    return String(this.path.at(-1) ?? '');
  }

  /** What messages call it, such as `compare.margin` or `agents[1]`. */
  get name(): string {
    return pathName(this.path) || 'The experiment';
  }

  /** Where it stands, as a message gives it. */
  get place(): string {
    return this.source.place(this.path, this.tree.offset);
  }

  /** A member. One that was left out has no value, and the place of its parent. */
  at(...keys: readonly Key[]): Written {
    let tree = this.tree;
    for (const key of keys) tree = tree.members?.get(key) ?? { value: undefined, offset: tree.offset };
    return new Written(this.source, tree, [...this.path, ...keys]);
  }

  /** The members of a map or list, in written order. */
  members(): Written[] {
    return [...(this.tree.members?.keys() ?? [])].map((key) => this.at(key));
  }

  /** Another value at the same place, such as the settings of one step of a sweep. */
  standIn(value: unknown): Written {
    return new Written(this.source, treeOf(value, this.tree.offset), this.path);
  }

  report(message: string): undefined {
    this.source.problems.add(this.problem(message));
  }

  warn(message: string): void {
    this.source.problems.warn(this.problem(message));
  }

  mustBe(what: string): undefined {
    if (this.value === undefined) return this.report(`${this.name} is missing. It must be ${what}.`);
    const shown = typeof this.value === 'function' ? 'a function' : showValue(this.value);
    return this.report(`${this.name} must be ${what}, not ${shown}.`);
  }

  /** A name or other text. A number counts, as it was spelt. */
  text(what = 'text'): string | undefined {
    const text = ['string', 'number', 'boolean'].includes(typeof this.value) ? String(this.value).trim() : '';
    return text === '' ? this.mustBe(what) : text;
  }

  /** The absolute path that it names. Backslashes are taken as Windows means them. */
  file(): string {
    return resolve(this.source.folder, String(this.value).trim().replaceAll('\\', '/'));
  }

  /** Reports each key of a map that is none of these. */
  allowKeys(keys: readonly string[]): void {
    for (const member of this.members()) {
      if (!keys.includes(member.key)) member.report(unknownName('key', member.key, keys));
    }
  }

  private problem(message: string) {
    return { place: this.place, message, offset: this.tree.offset };
  }
}

export function pathName(path: readonly Key[]): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index > 0 ? '.' : ''}${key}`)).join('');
}

export function branch(members: Map<Key, Tree>, isList: boolean, offset?: number): Tree {
  const entries = [...members].map(([key, member]): [Key, unknown] => [key, member.value]);
  return { value: isList ? entries.map(([, value]) => value) : Object.fromEntries(entries), offset, members };
}

/** The tree of a value that came from a program, not from text. */
export function treeOf(root: unknown, offset?: number): Tree {
  let count = 0;
  const grow = (value: unknown, depth: number): Tree => {
    if (depth > MAX_DEPTH) throw new InputError(`The experiment is nested more than ${MAX_DEPTH} deep.`);
    if (++count > MAX_VALUES) throw new InputError(`The experiment holds more than ${MAX_VALUES} values.`);
    if (!Array.isArray(value) && !isRecord(value)) {
      return { value: typeof value === 'bigint' ? String(value) : value, offset };
    }
    const entries: [Key, unknown][] = Array.isArray(value)
      ? [...value.entries()]
      : Object.entries(value).filter(([, member]) => member !== undefined);
    const members = new Map(entries.map(([key, member]) => [key, grow(member, depth + 1)]));
    return branch(members, Array.isArray(value), offset);
  };
  return grow(root, 0);
}
