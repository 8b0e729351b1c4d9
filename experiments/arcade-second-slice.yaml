# The published text can be read as allowing one slice in an activation, or two. Only green has interceptors here, so
# whatever a second slice is worth shows in green's win rate.
title: Does a second slice win more games?
game: arcade
games: 6000
params:
  green: { tank: 2, interceptor: 2 }
  orange: { tank: 3 }
compare:
  variants:
    one slice: { params: { slices: 1 } }
    two slices: { params: { slices: 2 } }
  measure: { side: green }
crossCheck: [cautious, aggressive]
