import { defineGame, metric, win } from 'evenkeel';

/** A sound game: a race to 12, by sure steps or by leaps that may fail. */
export const race = defineGame({
  name: 'race',
  metrics: { moved: metric() },
  sides: () => ['hare', 'tortoise'],
  setup: () => ({ turn: 0, moves: 0, places: [0, 0] }),
  actor: (state) => state.turn,
  actions: () => ['step', 'leap'],
  apply(state, action, { dice, emit }) {
    const distance = action === 'step' ? 1 : dice.roll(4) - 1;
    state.places[state.turn] += distance;
    emit.moved(distance, state.turn);
    state.turn = 1 - state.turn;
    state.moves++;
  },
  outcome(state) {
    const winner = state.places.findIndex((place) => place >= 12);
    return winner < 0 ? undefined : win(winner);
  },
});

/** The race's `apply`, after something else. */
export const applyAfter = (first) => (state, action, play) => {
  first(state, play);
  race.apply(state, action, play);
};

/** The race's `setup`, with more in the state. */
export const setupWith = (more) => (play) => ({ ...race.setup(play), ...more(play) });
