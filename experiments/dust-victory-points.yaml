# The map shows how often the game is drawn. For whether the portal is still worth holding, see the rows of
# metrics.csv for `points` (artifact against crystals) and `portal` (how often it is destroyed).
title: Which victory points keep draws rare and the portal worth holding?
game: dust
games: 600
sweep:
  params:
    vp.crystal: { from: 10, to: 50, step: 10 }
    vp.destroy: [0, 0.5, 1]
  measure: { ending: draw }
