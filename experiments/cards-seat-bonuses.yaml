# Earlier seats reach the manors first, and large hands make that worse. A whole point is too much to give the later seats,
# so each rolls for one.
title: Which bonuses make all four seats fair?
game: ../starter/cards/game.ts
games: 12_000 # the whole search; the confirmation comes on top
agents: ../starter/cards/money.ts
params: { players: 4, hand: 7 }
tune:
  params:
    bonus.second: { from: 0, to: 1 }
    bonus.third: { from: 0, to: 1 }
    bonus.fourth: { from: 0, to: 1 }
  goals: fair
