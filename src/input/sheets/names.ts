import { isRecord, looseKey } from '../../engine/param-values.ts';

export type NameFinder = (written: string) => string | undefined;

/** Finds the name that a cell means, as the game spells it. Names that differ only loosely must be spelt exactly. */
export function nameFinder(names: readonly string[]): NameFinder {
  const exact = new Set(names);
  const loose = new Map<string, string | undefined>();
  for (const name of names) loose.set(looseKey(name), loose.has(looseKey(name)) ? undefined : name);
  return (written) => (exact.has(written) ? written : loose.get(looseKey(unguarded(written))));
}

/** Takes off what keeps a spreadsheet from running or converting text: `'=1+1` and `="007"`. */
export function unguarded(text: string): string {
  return text.replace(/^'(?=\s*[=+\-@＝＋－＠])/, '').replace(/^="([^"]*)"$/, '$1');
}

/** A path, or `{ file, … }`. A row called `file` is told apart by holding cells. */
export function namesFile(value: unknown): boolean {
  return typeof value === 'string' || (isRecord(value) && typeof value.file === 'string');
}
