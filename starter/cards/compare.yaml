# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run compare.yaml
title: Do players still buy the hag when it costs 7?
game: ./game.ts
games: 1000
agents: { use: trained, games: 2000 } # each variant first trains players of its own
compare:
  variants:
    today: {}
    expensive hag: { params: { cards.hag.cost: 7 } }
  measure: { metric: bought, subject: hag }
