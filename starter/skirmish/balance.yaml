# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run balance.yaml
title: Are these two armies of 100 points even?
game: ./game.ts
games: 2000
params:
  units: ./units.csv
  red: { soldier: 5 }
  blue: { knight: 2, soldier: 2 }
