# The published points stay: 100 for the portal and 25 for a deposit. The variants change only what the scenario leaves open.
title: How often is the game won by the army that scores for the portal?
game: dust
games: 800
compare:
  variants:
    eight deposits: {}
    four deposits that must be stood on: { params: { crystals: 4, lastArmyTakesAll: false } }
    no points for destroying the portal: { params: { vp.destroy: 0 } }
  measure: { metric: portalWins }
crossCheck: [cautious]
