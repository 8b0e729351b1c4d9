# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run price.yaml
title: What should each unit cost?
game: ./game.ts
games: 8000 # for the whole search
params:
  units: ./units.csv
  initiative: rolled
price:
  forces: [red, blue]
  budget: 160 # the points that an army may spend
  anchor: soldier # keeps its cost
