/** The same for `Max damage`, `max_damage` and `maxDamage`. The sign of `-1` and the gap in `1-2` still count. */
function looseKey(name: string): string {
  const spaced = name.normalize().trim().toLowerCase().replace(/\s+/g, ' ');
  return spaced.replace(/(?<=\p{L})[ _-](?=[\p{L}\p{N}])|(?<=\p{N})[ _-](?=\p{L})/gu, '');
}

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
