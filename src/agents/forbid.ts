import { type Action, type AnyGame, kindOf } from '../engine/game.ts';
import type { Agent } from '../engine/match.ts';

/** Thins a list of actions, but never to nothing. */
export type Filter = (actions: readonly Action[]) => readonly Action[];

export function createFilter(game: AnyGame, kinds: readonly string[]): Filter | undefined {
  if (kinds.length === 0) return undefined;
  const forbidden = new Set<string | undefined>(kinds);
  const isAllowed = (action: Action) => !forbidden.has(kindOf(game, action));
  return (actions) => {
    const allowed = actions.filter(isAllowed);
    return allowed.length > 0 ? allowed : actions;
  };
}

export function withFilter(agent: Agent, filter: Filter): Agent {
  return {
    begin: () => agent.begin(),
    choose(state, actions) {
      const allowed = filter(actions);
      return allowed.length === 1 ? allowed[0] : agent.choose(state, allowed);
    },
  };
}
