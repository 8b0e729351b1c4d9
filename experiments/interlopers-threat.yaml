# The supplement sets out to make the military dangerous. The measure is the wounds that they deal to both monsters in a game,
# out of the 75 that the two start with. What they do in the base game is invented: see `militaryDie` and `militaryDamage`.
title: Do the military deal more wounds as interlopers?
game: interlopers
games: 1000
compare:
  variants:
    base game: { params: { interlopers.per100: 0 } }
    interlopers: {}
  measure: { metric: militaryWounds }
crossCheck: [cautious, aggressive, { use: trained, games: 2000 }]
