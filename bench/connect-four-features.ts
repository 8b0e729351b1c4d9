// Connect Four with `features`: what a designer who knows the game would point out to the learner.
import game from './connect-four.ts';

const COLUMNS = 7;
const ROWS = 6;
const STRIDE = ROWS + 1;
const MARGIN = STRIDE + 1;
/** Late in a game the first player gets the odd rows, and the second the even ones. */
const OWN_ROWS = [0b010101, 0b101010];
const EDGE = 3;
/** By side and column, a bit for each row. Empty columns lie at both ends. */
const discs = [new Int32Array(COLUMNS + 2 * EDGE), new Int32Array(COLUMNS + 2 * EDGE)];

const shifted = (rows: number, by: number) => (by < 0 ? rows << -by : rows >> by);

/** The rows of a column in which one more disc would make four. */
function threatsIn(own: Int32Array, at: number, height: number): number {
  let rows = (own[at] << 1) & (own[at] << 2) & (own[at] << 3);
  for (let slope = -1; slope <= 1; slope++) {
    const left = shifted(own[at - 1], -slope);
    const right = shifted(own[at + 1], slope);
    rows |= left & shifted(own[at - 2], -2 * slope) & (shifted(own[at - 3], -3 * slope) | right);
    rows |= right & shifted(own[at + 2], 2 * slope) & (shifted(own[at + 3], 3 * slope) | left);
  }
  return rows & ((1 << ROWS) - (1 << height));
}

/**
 * For the side and then its rival: a threat that can be played now, and a second; columns whose lowest threat is on its
 * own rows, and on the others; two threats above each other, and such a pair at the foot; threats one cell up.
 */
const features: typeof game.features = ({ cells, heights, turn }, side) => {
  for (let column = 0; column < COLUMNS; column++) {
    let second = 0;
    for (let row = 0; row < heights[column]; row++) second |= cells[MARGIN + column * STRIDE + row] << row;
    discs[0][EDGE + column] = (1 << heights[column]) - 1 - second;
    discs[1][EDGE + column] = second;
  }
  const counts = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, Number(turn === side), side];
  for (let column = 0; column < COLUMNS; column++) {
    const foot = 1 << heights[column];
    const own = threatsIn(discs[side], EDGE + column, heights[column]);
    const rival = threatsIn(discs[1 - side], EDGE + column, heights[column]);
    const later = (own | rival) & ~foot;
    for (let who = 0; who < 2; who++) {
      const rows = who === 0 ? own : rival;
      const lowest = rows & later & -later;
      const at = 7 * who;
      if (rows & foot) counts[at + counts[at]] = 1;
      if (lowest) counts[at + (lowest & OWN_ROWS[side ^ who] ? 2 : 3)]++;
      if (rows & (rows >> 1)) counts[at + (rows & (rows >> 1) & foot ? 5 : 4)] = 1;
      if (rows & (foot << 1)) counts[at + 6]++;
    }
  }
  return counts;
};

export default { ...game, features };
