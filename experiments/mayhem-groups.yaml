# Six players, each alone or in groups. A group needs more kills to win, but its members pool them.
title: Do groups lengthen the game?
game: mayhem
games: 1000
params: { players: 6 }
compare:
  variants:
    no groups: { params: { teams: 0 } }
    two groups: { params: { teams: 2 } }
    three groups: { params: { teams: 3 } }
  measure: { metric: rounds }
crossCheck: [cautious, aggressive]
