# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run balance.yaml
title: Does the first player have an edge, when both play for money?
game: ./game.ts
games: 2000
agents: ./money.ts
