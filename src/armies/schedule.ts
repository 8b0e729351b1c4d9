import type { Outcome } from '../engine/outcome.ts';

/** Lists that a study has chosen for the games of one variant. Thousands are stored with a run, so they are packed. */
export interface Schedule {
  /** The paths of the forces. */
  forces: readonly string[];
  /** The number of the first game, and how many games in a row each set of lists plays. */
  from: number;
  each: number;
  /** Every name that a list holds. */
  names: string[];
  /** For each set: a list for each force, as in "0 0 2|1 1", where the numbers are indices into `names`. */
  sets: string[];
}

/** Names the pattern in a tally that counts each `SetEnding`. */
export const SETS = 'sets';
export type SetEnding = [set: number, result: Outcome['result'], sides: number[]];

export function scheduleOf(when: Omit<Schedule, 'names' | 'sets'>, sets: readonly (readonly string[][])[]): Schedule {
  const names = [...new Set(sets.flat(2))];
  const indices = new Map(names.map((name, index) => [name, index]));
  const packed = sets.map((lists) => lists.map((list) => list.map((name) => indices.get(name)).join(' ')).join('|'));
  return { ...when, names, sets: packed };
}

/** Which set plays this game. Beyond the last, they come round again. */
export function setOf({ from, each, sets }: Schedule, game: number): number {
  const set = Math.floor((game - from) / each) % sets.length;
  return set < 0 ? set + sets.length : set;
}

export function listsOf({ names, sets }: Schedule, set: number): string[][] {
  return sets[set].split('|').map((list) => list.split(' ').map((index) => names[Number(index)]));
}
