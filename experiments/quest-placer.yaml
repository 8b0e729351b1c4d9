# The three scripts fight alike, and differ in where they place enemies: kindly, at random, or as badly as they may.
# The players are what is compared here, so there is no cross-check.
title: Does the party win less often when enemies are placed carelessly or cruelly?
game: quest
games: 3000
compare:
  variants:
    kind placer: { agents: balanced }
    careless placer: { agents: careless }
    hostile placer: { agents: hostile }
  measure: { side: sergeant }
