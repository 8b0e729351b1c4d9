// What each game's ladder plays. `games` is for the quick agents; `search` gives the games at each budget of mcts.
export const LADDERS = {
  arcade: { games: 1000, search: { 8: 400, 40: 200, 200: 100 } },
  interlopers: { games: 1000, search: { 8: 400, 40: 200, 200: 100 } },
  mayhem: { params: { players: 2 }, games: 1000, search: { 8: 400, 40: 200, 200: 100 } },
  quest: { isCooperative: true, games: 1000, search: { 8: 400, 40: 200, 200: 100 } },
  dust: { games: 1000, search: { 8: 400, 40: 200, 200: 100 } },
};
