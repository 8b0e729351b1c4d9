# The armies cost 558 together, so a quarter is about 140. The measure counts only what the hazards destroy.
title: At which budget do the hazards destroy a quarter of the two armies?
game: dust
games: 1200 # the whole search; the confirmation comes on top
tune:
  param: hazardBudget
  from: 0
  to: 2
  measure: { metric: kills, side: hazards }
  target: 140
crossCheck: [cautious]
