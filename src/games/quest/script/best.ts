import type { Dice } from '../../../engine/index.ts';

/** Scores closer than this differ only by rounding. */
const TIE = 1e-9;

/** The action with the highest score. Ties are broken at random, so that no row or direction is favoured. */
export function bestOf(actions: readonly number[], scoreOf: (action: number) => number, dice: Dice): number {
  let best = -Infinity;
  let chosen = actions[0];
  let ties = 0;
  for (const action of actions) {
    const score = scoreOf(action);
    if (score < best - TIE) continue;
    ties = score > best + TIE ? 1 : ties + 1;
    best = Math.max(best, score);
    if (ties === 1 || dice.roll(ties) === 1) chosen = action;
  }
  return chosen;
}
