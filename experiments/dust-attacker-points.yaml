# The Allies attack with a fresh random list in every game, against a random Axis list of the standard 279 points.
title: How many points do the Allies need for an even game?
game: dust
games: 1200
params:
  allies: { random: { points: 279, faction: allies } }
  axis: { random: { points: 279, faction: axis } }
tune:
  param: allies.random.points
  from: 200
  to: 400
  measure: { side: allies, minus: axis }
