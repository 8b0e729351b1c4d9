# The warriors win or lose together, so any one's win rate is the party's.
title: How many enemies make the dungeon an even fight?
game: quest
games: 3000 # the whole search; the confirmation comes on top
tune:
  param: enemyScale
  from: 0.5
  to: 2
  measure: { side: sergeant }
  target: 50%
crossCheck: [aggressive]
