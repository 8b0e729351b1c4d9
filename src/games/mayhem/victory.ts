import { draw, type Outcome, win } from '../../engine/index.ts';
import type { Ship } from './ship.ts';
import { NOBODY, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';

export const isWon = (state: State): boolean => state.winner !== NOBODY;

export function gainCounter(state: State, { group }: Ship, { tables }: Rules): void {
  state.counters[group]++;
  if (state.counters[group] < tables.countersToWin) return;
  state.winner = group;
  state.step = 'over';
}

/** The price of destroying one's own ship or an ally's. */
export function payForCrash(state: State, { group }: Ship, { params }: Rules): void {
  state.counters[group] = Math.max(0, state.counters[group] - params.crashCost);
}

export function outcome(state: State, { tables }: Rules): Outcome | undefined {
  if (state.step !== 'over') return undefined;
  if (isWon(state)) return win(tables.groups[state.winner], 'kills');
  const most = Math.max(...state.counters);
  const leaders = tables.groups.filter((_, group) => state.counters[group] === most);
  return leaders.length === 1 ? win(leaders[0], 'time') : draw(leaders.flat(), 'time');
}

export function finish(state: State, { emit }: Play): void {
  emit.rounds(state.round);
}
