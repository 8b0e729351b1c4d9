import { bestOf, script } from '../../../engine/index.ts';
import { DECLINE, RESCUE } from '../actions.ts';
import { isOnBoard, NONE, type State } from '../state.ts';
import type { Seat } from '../tables.ts';
import { chooseFightingMove, deedScore, isWorthRescuing } from './fighting.ts';
import { chooseMarchingMove } from './marching.ts';
import { choosePair } from './placing.ts';
import { AGGRESSIVE, BALANCED, CARELESS, HOSTILE, knobsOf, type Style } from './styles.ts';

export const agents = {
  balanced: playerOf(BALANCED),
  aggressive: playerOf(AGGRESSIVE),
  careless: playerOf(CARELESS),
  hostile: playerOf(HOSTILE),
};

function playerOf(defaults: Style) {
  return script(knobsOf(defaults), (state: State, actions: number[], seat: Seat & { knobs: Style }) => {
    const style = seat.knobs;
    if (actions.length === 1) return actions[0];
    if (state.placing !== NONE) return choosePair(state, actions, style, seat);
    if (state.phase === 'rescue') return isWorthRescuing(state, seat) ? RESCUE : DECLINE;
    if (state.stage !== 'move') return bestOf(actions, (deed) => deedScore(state, deed, style, seat), seat.dice);
    const chooseMove = state.enemies.some(isOnBoard) ? chooseFightingMove : chooseMarchingMove;
    return chooseMove(state, actions, style, seat);
  });
}
