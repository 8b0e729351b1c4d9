import { bestOf, type KnobSeat, script } from '../../../engine/index.ts';
import type { params } from '../params.ts';
import type { State } from '../state.ts';
import { type Seat, type Tables, tablesFor } from '../tables.ts';
import { attackScorer } from './attacking.ts';
import { AGGRESSIVE, CAUTIOUS, type Knobs, knobsOf, type Style, styleNow } from './knobs.ts';
import { moveScorer } from './moving.ts';
import { pickScorer, placeScorer, steerScorer } from './steering.ts';

export const agents = {
  balanced: script(knobsOf(), choose),
  cautious: script(knobsOf(CAUTIOUS), choose),
  aggressive: script(knobsOf(AGGRESSIVE), choose),
};

/** Takes the action that scores best. It keeps no plan, so it can start anywhere. */
function choose(state: State, actions: readonly number[], seat: KnobSeat<typeof params, Tables, Knobs>): number {
  const armed = withoutForbidden(seat);
  return bestOf(actions, scorerFor(state, styleNow(seat.knobs, state, armed), armed), seat.dice);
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
function withoutForbidden(seat: Seat): Seat {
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
