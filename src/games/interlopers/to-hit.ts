import type { Params } from './params.ts';

/** The lowest roll that hits. The top face always does, and a 1 never. */
export function rollNeeded(toughness: number, bonus: number, { die }: Params): number {
  return Math.min(Math.max(toughness - bonus, 2), die);
}

export function chanceOf(needed: number, { die }: Params): number {
  return (die + 1 - needed) / die;
}
