// Connect Four with `features`: what a designer who knows the game would point out to the learner.
import game from './connect-four.ts';

const ROWS = 6;
const STRIDE = ROWS + 1;
const MARGIN = STRIDE + 1;
const STEPS = [1, STRIDE - 1, STRIDE, STRIDE + 1];

/** Whether a disc of `side` in the empty cell `at` would make four. */
function isThreat(cells: number[], at: number, side: number): boolean {
  for (const step of STEPS) {
    let length = 1;
    for (let cell = at + step; cells[cell] === side; cell += step) length++;
    for (let cell = at - step; cells[cell] === side; cell -= step) length++;
    if (length >= 4) return true;
  }
  return false;
}

/** For the side and then its rival: threats that can be played now, those one cell higher, and two in a column. */
const features: typeof game.features = ({ cells, heights }, side) => {
  const counts = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let who = 0; who < 2; who++) {
    for (let column = 0; column < 7; column++) {
      const at = MARGIN + column * STRIDE + heights[column];
      const now = heights[column] < ROWS && isThreat(cells, at, side ^ who);
      const next = heights[column] < ROWS - 1 && isThreat(cells, at + 1, side ^ who);
      if (now) counts[4 * who + counts[4 * who]] = 1;
      if (next) counts[4 * who + (now ? 3 : 2)]++;
    }
  }
  return counts;
};

export default { ...game, features };
