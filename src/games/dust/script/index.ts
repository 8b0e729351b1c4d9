import type { Dice } from '../../../engine/index.ts';
import { activeUnit, type State } from '../state.ts';
import type { Seat } from '../tables.ts';
import { activationScores } from './activation.ts';
import { aimScore, packScore, reactionScore } from './fire.ts';
import { arrivalScore, chitScore } from './hazards.ts';
import { type Outlook, outlookOf } from './outlook.ts';
import { BALANCED, CAUTIOUS, type Style } from './styles.ts';
import { leadScore, turnScore } from './turns.ts';

/** Scores closer than this differ only by rounding. */
const TIE = 1e-9;

export const agents = { balanced: playerOf(BALANCED), cautious: playerOf(CAUTIOUS) };

/** Plays any of the three sides. It keeps no plan, so it can start anywhere. */
function playerOf(style: Style) {
  return (state: State, actions: readonly number[], seat: Seat): number =>
    bestOf(actions, scoresOf(outlookOf(state, seat.side, style, seat), actions), seat.dice);
}

function scoresOf(outlook: Outlook, actions: readonly number[]): number[] {
  const { state } = outlook;
  switch (state.phase) {
    case 'activation':
      if (activeUnit(state).hidden) return actions.map((action) => chitScore(outlook, action));
      return activationScores(outlook, actions);
    case 'turn':
      return actions.map((action) => turnScore(outlook, action));
    case 'aim':
      return actions.map((action) => aimScore(outlook, action));
    case 'reaction':
      return actions.map((action) => reactionScore(outlook, action));
    case 'pack':
      return actions.map((action) => packScore(outlook, action));
    case 'lead':
      return actions.map((action) => leadScore(outlook, action));
    default:
      return actions.map((action) => arrivalScore(outlook, action));
  }
}

/** Ties are broken at random, so that no landing or direction is favoured. */
function bestOf(actions: readonly number[], scores: readonly number[], dice: Dice): number {
  let best = -Infinity;
  let chosen = actions[0];
  let ties = 0;
  for (let index = 0; index < actions.length; index++) {
    const score = scores[index];
    if (score < best - TIE) continue;
    ties = score > best + TIE ? 1 : ties + 1;
    best = Math.max(best, score);
    if (ties === 1 || dice.roll(ties) === 1) chosen = actions[index];
  }
  return chosen;
}
