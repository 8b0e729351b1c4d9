import { draw, type Outcome, win } from '../../engine/index.ts';
import { enduranceOf, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { isTimeUp, roundOf } from './turns.ts';

export function outcome(state: State, rules: Rules): Outcome | undefined {
  const green = enduranceOf(state, 0);
  const orange = enduranceOf(state, 1);
  if (green === 0 || orange === 0) return decide(green - orange, 'destroyed');
  if (!isTimeUp(state, rules)) return undefined;
  // The shares are cross-multiplied, so that equal ones are exactly equal.
  return decide(green * startingEndurance(1, rules) - orange * startingEndurance(0, rules), 'time');
}

export function finish(state: State, play: Play): void {
  play.emit.rounds(roundOf(state, play));
}

function decide(greenLead: number, reason: string): Outcome {
  return greenLead === 0 ? draw(reason) : win(greenLead > 0 ? 0 : 1, reason);
}

function startingEndurance(side: number, { tables }: Rules): number {
  return tables.rows[side].reduce((total, id) => total + tables.cards[id].endurance, 0);
}
