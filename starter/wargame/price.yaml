# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run price.yaml
title: What should each unit cost?
game: ./rulebook.yaml
games: 8000 # for the whole search
price:
  forces: [forces.red, forces.blue]
  budget: 650 # the points that an army may spend
  anchor: Troopers # keeps its cost
