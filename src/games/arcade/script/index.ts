import { bestOf, type KnobSeat, script } from '../../../engine/index.ts';
import type { params } from '../params.ts';
import { enduranceOf, type State } from '../state.ts';
import type { Seat, Tables } from '../tables.ts';
import { AGGRESSIVE, CAUTIOUS, type Knobs, knobsOf } from './knobs.ts';
import { outlookOf } from './outlook.ts';
import { scoreAction } from './plans.ts';

export const agents = {
  balanced: script(knobsOf(), choose),
  cautious: script(knobsOf(CAUTIOUS), choose),
  aggressive: script(knobsOf(AGGRESSIVE), choose),
};

/** Takes the action that begins the best rest of the activation. It keeps no plan, so it can start anywhere. */
function choose(state: State, actions: readonly number[], seat: KnobSeat<typeof params, Tables, Knobs>): number {
  const { knobs } = seat;
  const style = quietRounds(state, seat) > knobs.patience ? { ...knobs, caution: 0 } : knobs;
  const outlook = outlookOf(state, actions, style, seat);
  return bestOf(actions, (action) => scoreAction(outlook, action), seat.dice);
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
