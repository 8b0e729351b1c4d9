# The objectives lie deep in blue's half, so red must attack. Both sides get a fresh random list in every game.
title: How many points does the attacker need against 500?
game: ../rulebooks/squads.yaml
games: 2500
params:
  scenario.objectives: [[10, 32], [24, 34], [38, 32]]
  forces:
    red: { random: { points: 500, faction: Brood } }
    blue: { random: { points: 500, faction: Wardens } }
tune:
  param: forces.red.random.points
  from: 400
  to: 1000
