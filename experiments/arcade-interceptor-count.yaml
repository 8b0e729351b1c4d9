# Green fields interceptors alone. The two forces match where green's score passes 50%.
title: How many interceptors match three tanks?
game: arcade
games: 1500
params:
  green: [interceptor]
  orange: { tank: 3 }
sweep:
  params:
    green.interceptor: { from: 1, to: 7 }
  measure: { score: green }
crossCheck: [cautious, aggressive]
