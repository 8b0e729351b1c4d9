import { dirname } from 'node:path';
import { isRecord } from '../engine/param-values.ts';
import { MAX_MEGABYTES } from '../input/limits.ts';
import { Problems } from '../input/problems.ts';
import { placesIn } from '../input/source-place.ts';
import { decodeText, readBytes } from '../input/text-file.ts';
import { type Key, type Source, Written } from '../input/written.ts';
import { parseTree } from '../input/yaml-tree.ts';

/** A YAML or JSON file, as data that knows its place. Nothing in it is checked, and none of its code is run. */
export function openYaml(file: string, bytes: Uint8Array = readBytes(file, MAX_MEGABYTES)): Written {
  const text = decodeText(bytes);
  const placeAt = placesIn(file, text);
  const source: Source = { problems: new Problems(), folder: dirname(file), place: (_, at) => placeAt(at ?? 0) };
  const root = new Written(source, parseTree(text, source));
  if (source.problems.count > 0) throw source.problems.toError();
  return root;
}

/** Where a file keeps parameters: a rulebook at its top, and an experiment under `params`. */
export const settingsOf = (root: Written) => (root.at('game').isGiven ? root.at('params') : root);

/** What is written for a path, whether as `a.b: 1` or as `a: { b: 1 }`, or else where it would go. */
export function settingAt(map: Written, path: string): Written {
  let nearest: Written | undefined;
  for (const member of map.members()) {
    // A list of rules counts from 1.
    const key = typeof member.path.at(-1) === 'number' ? String(Number(member.key) + 1) : member.key;
    if (key === path) return member;
    if (!path.startsWith(`${key}.`) || typeof member.value !== 'object') continue;
    const inner = settingAt(member, path.slice(key.length + 1));
    if (inner.value !== undefined) return inner;
    nearest ??= inner;
  }
  return nearest ?? map.at(...(map.path.at(-1) === 'params' ? [path] : (path.split('.') as Key[])));
}

/** Every value that is written at a path or under it, with its whole path. */
export function settingsUnder(map: Written, path: string, prefix = ''): [path: string, written: Written][] {
  return map.members().flatMap((member): [string, Written][] => {
    const own = prefix + member.key;
    if (isRecord(member.value)) return settingsUnder(member, path, `${own}.`);
    return own === path || own.startsWith(`${path}.`) ? [[own, member]] : [];
  });
}
