const SMALL_ARMY = ['pounder', 'hans', 'deathDealers', 'laserSquad'];
const LAST_FIGHT = { party: ['sergeant', 'scout'], enemyScale: 0.7, rooms: 0, corridors: 12, eventOn: 0 };

// What each game's ladder plays. `games` is for the quick agents; `search` gives the games at each budget of mcts.
export const LADDERS = {
  arcade: { games: 2000, search: { 16: 600, 64: 400, 256: 240 } },
  interlopers: { games: 1000, search: { 16: 100, 48: 70, 144: 50 } },
  mayhem: { params: { players: 2, kills: 1 }, games: 1000, search: { 8: 300, 32: 200, 128: 100 } },
  quest: { params: LAST_FIGHT, seed: 2, isCooperative: true, games: 1000, search: { 8: 600, 40: 600, 200: 600 } },
  dust: {
    params: { allies: SMALL_ARMY, axis: SMALL_ARMY, 'portal.rolls': 'none' },
    games: 1000,
    search: { 8: 300, 40: 200, 200: 160 },
  },
};
