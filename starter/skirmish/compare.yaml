# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run compare.yaml
title: Does rolling for initiative take away red's edge?
game: ./game.ts
games: 4000 # for each variant
params:
  units: ./units.csv
  red: { soldier: 2, archer: 1, knight: 1 }
  blue: { soldier: 2, archer: 1, knight: 1 }
compare:
  variants: # the first is the baseline
    red goes first: {}
    roll each round: { params: { initiative: rolled } }
  measure: { score: red }
