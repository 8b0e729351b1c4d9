# Earlier seats reach the manors first, so the later ones start with a few points.
title: Which bonuses make all four seats fair?
game: ../starter/cards/game.ts
games: 12_000 # the whole search; the confirmation comes on top
agents: ../starter/cards/money.ts
params: { players: 4 }
tune:
  params:
    bonus.second: { from: 0, to: 6 }
    bonus.third: { from: 0, to: 6 }
    bonus.fourth: { from: 0, to: 6 }
  goals: fair
