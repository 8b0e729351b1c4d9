import { defeat, type Outcome, win } from '../../engine/index.ts';
import { isObjectiveRevealed } from './dungeon.ts';
import { isOnBoard, isStanding, type State } from './state.ts';
import type { Play } from './tables.ts';

export function endingOf(state: State): 'wiped' | 'cleared' | 'lost' | undefined {
  if (!state.warriors.some(isStanding)) return 'wiped';
  if (state.enemies.length === 0 && hasObjectiveAppeared(state)) return 'cleared';
  return state.outOfTime ? 'lost' : undefined;
}

export function hasObjectiveAppeared({ dungeon, resolved }: State): boolean {
  return resolved === dungeon.revealed && isObjectiveRevealed(dungeon);
}

export function outcome(state: State): Outcome | undefined {
  const ending = endingOf(state);
  if (ending === undefined) return undefined;
  const everyone = state.warriors.map(({ seat }) => seat);
  return ending === 'cleared' ? win(everyone, ending) : defeat(ending);
}

export function finish(state: State, play: Play): void {
  // Nobody is left to rescue the last to fall.
  if (endingOf(state) === 'wiped') for (const { seat } of state.warriors.filter(isOnBoard)) play.emit.deaths(1, seat);
  play.emit.rounds(state.turn);
  play.emit.sections(state.dungeon.revealed);
}
