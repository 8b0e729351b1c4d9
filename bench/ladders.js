// What each game's ladder plays. `games` is for the quick agents; `search` gives the games at each budget of mcts.
export const LADDERS = {
  arcade: { games: 2000, search: { 16: 600, 64: 400, 256: 240 } },
  interlopers: { games: 1000, search: { 16: 100, 48: 70, 144: 50 } },
  mayhem: { params: { players: 2 }, games: 1000, search: { 8: 400, 40: 200, 200: 100 } },
  quest: { isCooperative: true, games: 1000, search: { 8: 400, 40: 200, 200: 100 } },
  dust: { games: 1000, search: { 8: 400, 40: 200, 200: 100 } },
};
