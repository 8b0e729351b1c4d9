# Enemies appear as far from the party as they can. Here they appear beside it, or appear far off but act at once.
# The party wins or loses together, so the leader's win rate is the party's.
title: Does the party win more often when enemies appear far off?
game: quest
games: 1000
compare:
  variants:
    far: {}
    adjacent: { params: { placement: adjacent } }
    far with surprise: { params: { surprise: true } }
  measure: { side: sergeant }
crossCheck: [aggressive, { use: trained, games: 1000 }]
