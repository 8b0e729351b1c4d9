# Two doubtful readings, each turned alone. The measure is the Allies' win rate less the Axis's, since draws are common.
title: Do the readings of the portal's rolls and of flame change who wins?
game: dust
games: 2500
sensitivity:
  params: [portal.rolls, flameKills]
  measure: { side: allies, minus: axis }
