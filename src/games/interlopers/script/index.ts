import type { State } from '../state.ts';
import { type Seat, tablesFor } from '../tables.ts';
import { attackScorer } from './attacking.ts';
import { moveScorer } from './moving.ts';
import { pickScorer, placeScorer, steerScorer } from './steering.ts';
import { AGGRESSIVE, BALANCED, CAUTIOUS, type Style, styleNow } from './styles.ts';

/** Scores closer than this differ only by rounding. */
const TIE = 1e-9;

export const agents = { balanced: playerOf(BALANCED), cautious: playerOf(CAUTIOUS), aggressive: playerOf(AGGRESSIVE) };

/** Takes the action that scores best, and breaks ties at random. It keeps no plan, so it can start anywhere. */
function playerOf(style: Style) {
  return (state: State, actions: readonly number[], seat: Seat): number => {
    const armed = withoutForbidden(seat);
    const scoreOf = scorerFor(state, styleNow(style, state, armed), armed);
    let best = -Infinity;
    let chosen = actions[0];
    let ties = 0;
    for (const action of actions) {
      const score = scoreOf(action);
      if (score < best - TIE) continue;
      ties = score > best + TIE ? 1 : ties + 1;
      best = Math.max(best, score);
      if (ties === 1 || seat.dice.roll(ties) === 1) chosen = action;
    }
    return chosen;
  };
}

function scorerFor(state: State, style: Style, seat: Seat): (action: number) => number {
  switch (state.phase) {
    case 'pick':
      return pickScorer(state, style, seat);
    case 'steer':
      return steerScorer(state, style, seat);
    case 'place':
      return placeScorer(state, style, seat);
    case 'move':
      return moveScorer(state, style, seat);
    default:
      return attackScorer(state, style, seat);
  }
}

/** A script plans as if its combatant lacked the attacks that are forbidden to it. */
export function withoutForbidden(seat: Seat): Seat {
  if (seat.forbidden.length === 0) return seat;
  seat.memory.disarmed ??= disarmed(seat);
  return seat.memory.disarmed;
}

function disarmed(seat: Seat): Seat {
  const { tables, params, side, forbidden } = seat;
  const own = { ...tables.stats[side] };
  if (forbidden.includes('blast')) own.blast = 0;
  if (forbidden.includes('shockwave')) own.shock = 0;
  if (forbidden.includes('strike')) own.attacks = 0;
  const stats = tables.stats.map((others, id) => (id === side ? own : others));
  return { ...seat, tables: tablesFor(stats, params) };
}
