# The deck-builder that `evenkeel init --template cards` writes.
title: Which cards are too strong, and does the leader at round 5 win?
game: ../starter/cards/game.ts
games: 4000
agents: ./cards-buyer.ts
impact:
  metric: bought
  early: 5
  deny: [buy hag, buy carter, buy scholar, buy fair, buy pedlar]
