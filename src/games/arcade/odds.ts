import type { Params } from './params.ts';

/** The exact odds of one shot. Both lists are indexed by an amount of damage, from 0 to the die's highest face. */
export interface ShotOdds {
  /** The chance of at least this much damage. */
  readonly atLeast: readonly number[];
  /** The mean damage, were it capped at this much. */
  readonly meanUpTo: readonly number[];
}

/** Each list is indexed by range. */
export interface Odds {
  readonly unlocked: readonly ShotOdds[];
  readonly locked: readonly ShotOdds[];
}

export function oddsOf(params: Params): Odds {
  const byRange = (locked: boolean) =>
    Array.from({ length: params.range + 1 }, (_, range) => shotOdds(range, locked, params));
  return { unlocked: byRange(false), locked: byRange(true) };
}

/** The mean damage of a shot that can remove no more than `cap`. */
export function meanDamage({ meanUpTo }: ShotOdds, cap: number): number {
  return meanUpTo[Math.min(cap, meanUpTo.length - 1)];
}

function shotOdds(range: number, locked: boolean, { dieFaces, missOn }: Params): ShotOdds {
  const atLeast = [1];
  const meanUpTo = [0];
  for (let damage = 1; damage <= dieFaces; damage++) {
    const low = Math.max(damage - 1, missOn) / dieFaces;
    const noneLow = (1 - low) ** range;
    // A lock forgives one low die among range + 1.
    atLeast.push(locked ? noneLow * (1 + range * low) : noneLow);
    meanUpTo.push(meanUpTo[damage - 1] + atLeast[damage]);
  }
  return { atLeast, meanUpTo };
}
