# Red is built to brawl and blue to shoot. At 0 there are no interlopers, so that row is the base game.
title: How does the brawler's score change with the number of interlopers?
game: interlopers
games: 1200
sweep:
  params:
    interlopers.per100: { from: 0, to: 3 }
    preset: [gmr, ash]
  measure: { score: red }
crossCheck: [cautious, aggressive]
