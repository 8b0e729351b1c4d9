// The same Connect Four on boardgame.io, driven through its reducer with no client, log or undo: its quickest way.
import { createRequire } from 'node:module';

process.env.NODE_ENV = 'production';
const require = createRequire(import.meta.url);
const { MCTSBot } = require('boardgame.io/ai');
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require('boardgame.io/internal');

const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

function run(cells, side, column, row, across, up) {
  const [x, y] = [column + across, row + up];
  const isOwn = x >= 0 && x < 7 && y >= 0 && y < 6 && cells[6 * x + y] === side;
  return isOwn ? 1 + run(cells, side, x, y, across, up) : 0;
}

const openColumns = (G) => COLUMNS.filter((column) => G.heights[column] < 6);

const game = ProcessGameConfig({
  seed: 1,
  disableUndo: true,
  setup: () => ({ cells: new Array(42).fill(null), heights: COLUMNS.map(() => 0), discs: 0, winner: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop({ G, playerID }, column) {
      const row = G.heights[column]++;
      G.cells[6 * column + row] = playerID;
      G.discs++;
      const along = (across, up) => run(G.cells, playerID, column, row, across, up);
      if (DIRECTIONS.some(([across, up]) => along(across, up) + along(-across, -up) >= 3)) G.winner = playerID;
    },
  },
  endIf: ({ G }) => (G.winner !== null ? { winner: G.winner } : G.discs === 42 ? { draw: true } : undefined),
});

/** Gives the draws, the wins of each side and the discs played. */
export function randomGames(games) {
  const reduce = CreateGameReducer({ game });
  const counts = [0, 0, 0, 0];
  let luck = 1;
  for (let count = 0; count < games; count++) {
    let state = InitializeGame({ game, numPlayers: 2 });
    while (state.ctx.gameover === undefined) {
      const open = openColumns(state.G);
      luck = (luck * 48271) % 2147483647;
      const payload = { type: 'drop', args: [open[luck % open.length]], playerID: state.ctx.currentPlayer };
      state = reduce(state, { type: 'MAKE_MOVE', payload });
    }
    counts[state.ctx.gameover.draw ? 0 : 1 + Number(state.ctx.gameover.winner)]++;
    counts[3] += state.G.discs;
  }
  return counts;
}

/** One search from the empty board. Gives the column chosen. */
export async function search(iterations) {
  const enumerate = (G) => openColumns(G).map((column) => ({ move: 'drop', args: [column] }));
  const bot = new MCTSBot({ game, enumerate, seed: 1, iterations, playoutDepth: 42 });
  const { action } = await bot.play(InitializeGame({ game, numPlayers: 2 }), '0');
  return action.payload.args;
}
