// The yardstick's way of playing, on the public contract with plain objects and arrays.
import { defineGame, draw, win } from 'evenkeel';

const ROWS = 6;
/** Each column has an empty cell on top, and the board an empty margin, so a line stops at the edge by itself. */
const STRIDE = ROWS + 1;
const MARGIN = STRIDE + 1;
const EMPTY = -1;
const EMPTY_BOARD = Array.from({ length: 7 * STRIDE + 2 * MARGIN }, () => EMPTY);

function isLine(cells: number[], at: number, step: number): boolean {
  const side = cells[at];
  let length = 1;
  for (let cell = at + step; cells[cell] === side; cell += step) length++;
  for (let cell = at - step; cells[cell] === side; cell -= step) length++;
  return length >= 4;
}

export default defineGame({
  name: 'connect-four',
  sides: () => ['red', 'yellow'],
  setup: () => ({
    cells: EMPTY_BOARD.slice(),
    heights: [0, 0, 0, 0, 0, 0, 0],
    open: [0, 1, 2, 3, 4, 5, 6],
    turn: 0,
    winner: EMPTY,
  }),
  actor: (state) => state.turn,
  actions: (state) => state.open,
  apply(state, column) {
    const { cells, heights, open } = state;
    const at = MARGIN + column * STRIDE + heights[column]++;
    cells[at] = state.turn;
    if (heights[column] === ROWS) open.splice(open.indexOf(column), 1);
    if (
      isLine(cells, at, 1) ||
      isLine(cells, at, STRIDE) ||
      isLine(cells, at, STRIDE - 1) ||
      isLine(cells, at, STRIDE + 1)
    ) {
      state.winner = state.turn;
    }
    state.turn = 1 - state.turn;
  },
  outcome(state) {
    if (state.winner !== EMPTY) return win(state.winner);
    return state.open.length === 0 ? draw() : undefined;
  },
});
