import { closest, distance } from 'fastest-levenshtein';

const LISTED = 12;

/** The valid name most like `name`, whatever its letter case. */
export function nearestName(name: string, names: readonly string[]): string | undefined {
  const lowered = names.map((candidate) => candidate.toLowerCase());
  return names[lowered.indexOf(closest(name.toLowerCase(), lowered))];
}

/** Such as: `Unknown unit "tnak". Did you mean "tank"?` */
export function unknownName(what: string, name: string, names: readonly string[]): string {
  const start = `Unknown ${what} "${name}".`;
  const nearest = nearestName(name, names);
  if (nearest === undefined) return `${start} There are none to choose from.`;
  const isClose = distance(name.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, nearest.length / 2);
  if (isClose) return `${start} Did you mean "${nearest}"?`;
  if (names.length <= LISTED) return `${start} Choose from: ${names.join(', ')}.`;
  return `${start} The nearest is "${nearest}".`;
}
