# The scenario leaves these rules open. Each is changed alone.
title: Which doubtful readings change how much the hazards destroy?
game: dust
games: 400
sensitivity:
  params: [portal.rolls, portal.offStopsAliens, massivePerHit]
  measure: { metric: kills, side: hazards }
crossCheck: [cautious]
