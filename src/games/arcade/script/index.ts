import { enduranceOf, type State } from '../state.ts';
import type { Seat } from '../tables.ts';
import { outlookOf } from './outlook.ts';
import { scoreAction } from './plans.ts';
import { AGGRESSIVE, BALANCED, CAUTIOUS, type Style } from './styles.ts';

/** Scores closer than this differ only by rounding. */
const TIE = 1e-9;
/** Quiet rounds before a player drops its caution. Two careful players would otherwise wait for each other for ever. */
const PATIENCE = 5;

export const agents = { balanced: playerOf(BALANCED), cautious: playerOf(CAUTIOUS), aggressive: playerOf(AGGRESSIVE) };

/** Takes the action that begins the best rest of the activation. It keeps no plan, so it can start anywhere. */
function playerOf(style: Style) {
  return (state: State, actions: readonly number[], seat: Seat): number => {
    const mood = quietRounds(state, seat) > PATIENCE ? { ...style, caution: 0 } : style;
    const outlook = outlookOf(state, actions, mood, seat);
    let best = -Infinity;
    let chosen = actions[0];
    let ties = 0;
    for (const action of actions) {
      const score = scoreAction(outlook, action);
      if (score < best - TIE) continue;
      ties = score > best + TIE ? 1 : ties + 1;
      best = Math.max(best, score);
      if (ties === 1 || seat.dice.roll(ties) === 1) chosen = action;
    }
    return chosen;
  };
}

/** The rounds since it last saw the endurance on the board change. */
function quietRounds(state: State, { memory }: Seat): number {
  const endurance = enduranceOf(state, 0) + enduranceOf(state, 1);
  if (memory.endurance !== endurance) {
    memory.endurance = endurance;
    memory.quietSince = state.turns;
  }
  return (state.turns - memory.quietSince) / 2;
}
