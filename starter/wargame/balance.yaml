# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run balance.yaml
title: Are the two armies even?
game: ./rulebook.yaml # its forces are the two armies
games: 1000
