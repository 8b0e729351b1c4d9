# Red is built to brawl and blue to shoot. At 0 there are no interlopers, so that row is the base game.
title: Do interlopers favour the brawler or the gunner?
game: interlopers
games: 3000
sweep:
  params:
    interlopers.per100: { from: 0, to: 3 }
    preset: [gmr, ash]
  measure: { score: red }
