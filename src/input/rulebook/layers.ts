import { dirname } from 'node:path';
import { unknownName } from '../../engine/nearest.ts';
import { isRecord } from '../../engine/param-values.ts';
import { type Key, RULES, TABLES } from '../../rulebook/keys.ts';
import { MAX_MEGABYTES } from '../limits.ts';
import { InputError, type Problems } from '../problems.ts';
import { hashContent } from '../rules-stamp.ts';
import { placesIn } from '../source-place.ts';
import { decodeText, fileProblem, readBytes, shownPath } from '../text-file.ts';
import { type Source, Written } from '../written.ts';
import { parseTree } from '../yaml-tree.ts';
import { shippedFile, shippedNames } from './shipped.ts';
import { yamlTraps } from './yaml-traps.ts';

const MOST_LAYERS = 20;

/** Part of a rulebook, once it is laid over those that it extends. */
export interface Entry {
  written: Written;
  /** If it is a map. */
  members?: Map<string, Entry>;
  /** If it is a keyword's list of rules. */
  items?: Entry[];
  /** For a table: what these rows are laid over. */
  under?: Entry;
}

export function dataOf({ written, members, items }: Entry): unknown {
  if (items !== undefined) return items.map(dataOf);
  return members === undefined
    ? written.value
    : Object.fromEntries([...members].map(([key, entry]) => [key, dataOf(entry)]));
}

/** The nearest thing to this path that was written. Lists count from 1. */
export function writtenAt(root: Entry, path: readonly string[]): Written {
  let entry = root;
  for (const [depth, key] of path.entries()) {
    const next =
      entry.items?.[Number(key) - 1] ??
      entry.members?.get(key) ??
      [...(entry.members ?? [])].find(([name]) => name.replaceAll('.', '') === key)?.[1];
    if (next === undefined) {
      const inList = Array.isArray(entry.written.value) && /^\d+$/.test(key);
      return inList ? entry.written.at(Number(key) - 1, ...path.slice(depth + 1)) : entry.written;
    }
    entry = next;
  }
  return entry.written;
}

/** Reads a rulebook and all that it extends. `hashes` gains each file. */
export function readLayers(file: string, problems: Problems, hashes: Map<string, string>, above: string[] = []): Entry {
  const bytes = readBytes(file, MAX_MEGABYTES);
  hashes.set(file, hashContent(file, bytes));
  const root = open(file, decodeText(bytes), problems);
  if (!isRecord(root.value) || !Object.hasOwn(root.value, 'rulebook')) {
    const isExperiment = root.at('game').isGiven ? ' This file is an experiment, which names its game.' : '';
    if ((above.length === 0 && !root.at('extends').isGiven) || !isRecord(root.value) || isExperiment) {
      throw new InputError(
        `${shownPath(file)}: A rulebook starts with its name, as in "rulebook: My Game".${isExperiment}`,
      );
    }
  }
  const own = entryOf(root, RULES);
  const written = root.at('extends');
  const name = written.isGiven ? written.text("a rulebook's file, or the name of a shipped one") : undefined;
  if (name === undefined) return own;
  const base = shippedFile(name) ?? written.file();
  const problem = fileProblem(base, MAX_MEGABYTES);
  if (problem !== undefined)
    written.report(/[./\\]/.test(name) ? problem : unknownName('rulebook', name, shippedNames()));
  else if ([...above, file].includes(base)) written.report(`${shownPath(base)} ends up extending itself.`);
  else if (above.length >= MOST_LAYERS) written.report(`At most ${MOST_LAYERS} rulebooks may extend each other.`);
  else return laidOver(readLayers(base, problems, hashes, [...above, file]), own, []);
  throw problems.toError();
}

function open(file: string, text: string, problems: Problems): Written {
  const placeAt = placesIn(file, text);
  const source: Source = { problems, folder: dirname(file), place: (_, offset) => placeAt(offset ?? 0) };
  let root: Written | undefined;
  let refusal: unknown;
  const before = problems.count;
  try {
    root = new Written(source, parseTree(text, source));
  } catch (error) {
    if (!(error instanceof InputError) || /more than \d+/.test(error.message)) throw error;
    refusal = error;
  }
  const hasEmpty = (value: unknown): boolean =>
    value == null || (typeof value === 'object' && Object.values(value).some(hasEmpty));
  const traps = yamlTraps(text, problems.count > before || hasEmpty(root?.value));
  if (traps.length > 0)
    throw new InputError(traps.map(({ offset, message }) => `${placeAt(offset)}: ${message}`).join('\n'));
  if (problems.count > before) throw problems.toError();
  if (root === undefined) throw refusal;
  return root;
}

/** Where `key` has fixed names or paths, `a.b: 1` is the same as `a: { b: 1 }`. */
function entryOf(written: Written, key: Key | undefined): Entry {
  if (Array.isArray(written.value) && key?.is === 'group' && key.many) {
    return { written, items: written.members().map((member) => entryOf(member, key)) };
  }
  if (!isRecord(written.value)) return { written };
  const root: Entry = { written, members: new Map() };
  for (const member of written.members()) {
    const names = key?.is === 'group' || key?.is === 'paths' ? member.key.split('.') : [member.key];
    const inner = names.reduce<Key | undefined>((outer, name) => {
      if (outer?.is === 'group') return Object.hasOwn(outer.keys, name) ? outer.keys[name] : undefined;
      return outer?.is === 'named' ? outer.each : outer?.is === 'paths' ? outer : undefined;
    }, key);
    const leaf = entryOf(member, inner);
    gather(
      root,
      names.reduceRight((entry, name) => ({ written: member, members: new Map([[name, entry]]) }), leaf),
    );
  }
  return root;
}

function gather(into: Entry, from: Entry): void {
  if (into.members === undefined || from.members === undefined) {
    from.written.report(`${from.written.name} is given twice.`);
    return;
  }
  for (const [name, entry] of from.members) {
    const known = into.members.get(name);
    if (known === undefined) into.members.set(name, entry);
    else gather(known, entry);
  }
}

/** Maps merge, lists replace, and null deletes. */
function laidOver(base: Entry, over: Entry, path: readonly string[]): Entry {
  if (over.members === undefined) return over;
  if (path.length === 1 && (TABLES as readonly string[]).includes(path[0])) {
    return typeof over.members.get('file')?.written.value === 'string' ? over : { ...over, under: base };
  }
  if (base.members === undefined || (path[0] === 'charts' && path.length === 2)) return over;
  if (path[0] === 'forces') {
    const areNewSides =
      path.length === 1 && over.members.size > 1 && ![...over.members.keys()].some((side) => base.members?.has(side));
    if (areNewSides || (path.length === 2 && base.members.has('random') !== over.members.has('random'))) return over;
  }
  const members = new Map(base.members);
  for (const [name, entry] of over.members) {
    const known = members.get(name);
    if (known !== undefined && entry.written.value === null) members.delete(name);
    else members.set(name, known === undefined ? entry : laidOver(known, entry, [...path, name]));
  }
  return { written: over.written, members };
}
