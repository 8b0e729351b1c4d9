# The armies cost 558 together, so half is 279. The measure counts only what the hazards destroy: in `losses`, the armies
# cost each other far more than half even with no hazards at all. The confirmation's win rates, in the report, say whether
# the game is still even.
title: Which hazard budget costs the armies half their value?
game: dust
games: 6000 # the whole search; the confirmation comes on top
tune:
  param: hazardBudget
  from: 0
  to: 3
  measure: { metric: kills, side: hazards }
  target: 279
