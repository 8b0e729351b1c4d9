import { DECLINE, RESCUE } from '../actions.ts';
import { isOnBoard, NONE, type State } from '../state.ts';
import type { Seat } from '../tables.ts';
import { bestOf } from './best.ts';
import { chooseFightingMove, deedScore, isWorthRescuing } from './fighting.ts';
import { chooseMarchingMove } from './marching.ts';
import { AGGRESSIVE, BALANCED, CARELESS, HOSTILE, type Style } from './outlook.ts';
import { choosePair } from './placing.ts';

export const agents = {
  balanced: playerOf(BALANCED),
  aggressive: playerOf(AGGRESSIVE),
  careless: playerOf(CARELESS),
  hostile: playerOf(HOSTILE),
};

function playerOf(style: Style) {
  return (state: State, actions: readonly number[], seat: Seat): number => {
    if (actions.length === 1) return actions[0];
    if (state.placing !== NONE) return choosePair(state, actions, style, seat);
    if (state.phase === 'rescue') return isWorthRescuing(state, seat) ? RESCUE : DECLINE;
    if (state.stage !== 'move') return bestOf(actions, (deed) => deedScore(state, deed, style, seat), seat.dice);
    const chooseMove = state.enemies.some(isOnBoard) ? chooseFightingMove : chooseMarchingMove;
    return chooseMove(state, actions, style, seat);
  };
}
