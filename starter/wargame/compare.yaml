# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run compare.yaml
title: Who gains from better cover?
game: ./rulebook.yaml
games: 2000 # for each variant
compare:
  variants: # the first is the baseline
    as written: {}
    better cover: { params: { numbers.coverBonus: 2 } }
  measure: { score: red }
