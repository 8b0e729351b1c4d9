# The first player goes without overwatch and then has it, while the other three always may use it.
# They are wary of its line of fire either way, so this measures the shots, not the threat.
title: Does firing on overwatch win games?
game: mayhem
games: 5000
compare:
  variants:
    p1 holds fire: { agents: { p1: { forbid: [overwatch] } } }
    p1 uses overwatch: {}
  measure: { side: p1 }
  margin: 0.035
crossCheck: [cautious, { use: trained, games: 1000 }]
