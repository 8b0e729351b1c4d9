// Pig to 100, and the best possible way to play it.
import { defineGame, int, script, win } from 'evenkeel';

const GOAL = 100;
/** The chance that the player to move wins, by its score, its rival's and the pot. */
const chances = new Float64Array(GOAL ** 3);
const chanceAt = (own: number, rival: number, pot: number) =>
  own + pot >= GOAL ? 1 : chances[(own * GOAL + rival) * GOAL + pot];

function chanceByRolling(own: number, rival: number, pot: number): number {
  let total = 1 - chanceAt(rival, own, 0);
  for (let face = 2; face <= 6; face++) total += chanceAt(own, rival, pot + face);
  return total / 6;
}

const chanceByHolding = (own: number, rival: number, pot: number) =>
  pot === 0 ? 0 : 1 - chanceAt(rival, own + pot, 0);

/** Value iteration. Scores never fall, so each pair of them depends only on itself and on pairs with a higher sum. */
function solve(): void {
  const improve = (own: number, rival: number) => {
    for (let pot = GOAL - own - 1; pot >= 0; pot--) {
      const best = Math.max(chanceByRolling(own, rival, pot), chanceByHolding(own, rival, pot));
      chances[(own * GOAL + rival) * GOAL + pot] = best;
    }
  };
  for (let own = GOAL - 1; own >= 0; own--) {
    for (let rival = own; rival >= 0; rival--) {
      for (let before = -1; Math.abs(chanceAt(own, rival, 0) - before) > 1e-10; ) {
        before = chanceAt(own, rival, 0);
        improve(rival, own);
        improve(own, rival);
      }
    }
  }
}

export default defineGame({
  name: 'pig',
  sides: () => ['first', 'second'],
  setup: () => ({ turn: 0, pot: 0, scores: [0, 0] }),
  actor: (state) => state.turn,
  actions: (state) => (state.pot === 0 ? ['roll'] : ['roll', 'hold']),
  apply(state, action, { dice }) {
    const face = action === 'roll' ? dice.roll(6) : 1;
    if (face > 1) {
      state.pot += face;
      return;
    }
    if (action === 'hold') state.scores[state.turn] += state.pot;
    state.pot = 0;
    state.turn = 1 - state.turn;
  },
  outcome: ({ scores }) => (scores[0] >= GOAL ? win(0) : scores[1] >= GOAL ? win(1) : undefined),
  agents: {
    holder: script({ holdAt: int(10, { min: 1, max: 60 }) }, ({ pot, scores, turn }, _actions, { knobs }) =>
      pot >= knobs.holdAt || pot + scores[turn] >= GOAL ? 'hold' : 'roll',
    ),
    optimal({ pot, scores, turn }) {
      if (chances[0] === 0) solve();
      const [own, rival] = [scores[turn], scores[1 - turn]];
      return own + pot >= GOAL || chanceByHolding(own, rival, pot) > chanceByRolling(own, rival, pot) ? 'hold' : 'roll';
    },
  },
});
