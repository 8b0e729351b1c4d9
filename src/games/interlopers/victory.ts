import { draw, type Outcome, win } from '../../engine/index.ts';
import type { State } from './state.ts';
import type { Play } from './tables.ts';

export function outcome(state: State): Outcome | undefined {
  if (state.phase !== 'over') return undefined;
  const survivors = state.combatants.filter(({ fielded }) => fielded);
  if (survivors.length === 1) return win(survivors[0].id, 'knockout');
  const best = Math.max(...survivors.map(({ score }) => score));
  const leaders = survivors.filter(({ score }) => score === best).map(({ id }) => id);
  return leaders.length === 1 ? win(leaders[0], 'time') : draw(leaders, 'time');
}

export function finish(state: State, { emit }: Play): void {
  emit.rounds(state.round);
  for (const { id, score } of state.combatants) emit.score(score, id);
}
