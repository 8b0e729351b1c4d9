import { SIDES } from './params.ts';
import { NOBODY, type State } from './state.ts';
import type { Play } from './tables.ts';
import { beginTurn } from './turns.ts';
import { startCell, ZONE } from './zone.ts';

export function setup(play: Play): State {
  const state: State = {
    units: play.tables.cards.map(({ side, position, air, endurance }, id) => ({
      id,
      side,
      air,
      cell: startCell(side, position),
      endurance,
      lock: NOBODY,
    })),
    ruined: new Uint8Array(ZONE.size),
    floorCardsLeft: play.params.floorCards,
    pointers: [0, 0],
    turns: 0,
    active: NOBODY,
    movePoints: 0,
    slicesMade: 0,
    justMoved: false,
  };
  beginTurn(state, firstSide(play), play);
  return state;
}

function firstSide({ params, dice }: Play): number {
  return params.first === 'random' ? dice.stream('first').roll(SIDES.length) - 1 : SIDES.indexOf(params.first);
}
