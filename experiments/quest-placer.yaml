# The three scripts fight alike, and differ in where they place enemies: kindly, at random, or as badly as they may.
# With slack, a placer may fall two squares short of the farthest, and so has more to choose from.
title: Does it matter who places the enemies?
game: quest
games: 3000
compare:
  variants:
    kind placer: { agents: balanced }
    careless placer: { agents: careless }
    hostile placer: { agents: hostile }
    kind placer with slack: { agents: balanced, params: { slack: 2 } }
    careless placer with slack: { agents: careless, params: { slack: 2 } }
    hostile placer with slack: { agents: hostile, params: { slack: 2 } }
  measure: { side: sergeant }
