# A threat should sometimes decide a game. The measure is the monsters that the military knock out in one game.
title: Do the military knock out more monsters as interlopers?
game: interlopers
games: 1000
compare:
  variants:
    base game: { params: { interlopers.per100: 0 } }
    interlopers: {}
  measure: { metric: militaryKnockouts }
crossCheck: [cautious, aggressive, { use: trained, games: 2000 }]
