# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run train.yaml
title: What does a player who learns the game buy?
game: ./game.ts
games: 10000 # the budget of training
train:
  agent: learner
