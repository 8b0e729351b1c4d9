import { type Kind, kindOf } from '../actions.ts';
import { actionsInPlace } from '../activation.ts';
import type { State } from '../state.ts';
import type { Seat } from '../tables.ts';
import { outlookOf } from './outlook.ts';
import { scoreAction } from './plans.ts';
import { AGGRESSIVE, BALANCED, type Style } from './styles.ts';

/** Scores closer than this differ only by rounding. */
const TIE = 1e-9;

export const agents = { balanced: playerOf(BALANCED), aggressive: playerOf(AGGRESSIVE) };

/** Takes the action that begins the best rest of the activation. It keeps no plan, so it can start anywhere. */
function playerOf(style: Style) {
  return (state: State, actions: readonly number[], seat: Seat): number => {
    const outlook = outlookOf(state, actions, style, forbiddenKinds(state, actions, seat), seat);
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

/** The kinds seen in this game to be legal yet not offered: there is no use in moving to set one up. */
function forbiddenKinds(state: State, actions: readonly number[], seat: Seat): readonly Kind[] {
  seat.memory.forbidden ??= [];
  const forbidden: Kind[] = seat.memory.forbidden;
  for (const action of actionsInPlace(state, seat)) {
    if (!actions.includes(action) && !forbidden.includes(kindOf(action))) forbidden.push(kindOf(action));
  }
  return forbidden;
}
