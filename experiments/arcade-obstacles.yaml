# The expansion says that tanks must go round obstacles, and that interceptors are the answer. Five interceptors meet three
# tanks on three maps. `pools` and `walls` have obstacles on the same cells, but an interceptor can fly over a pool.
title: Do obstacles help interceptors against tanks?
game: arcade
games: 4000
params:
  green: { interceptor: 5 }
  orange: { tank: 3 }
compare:
  variants:
    open floor: { params: { map: open } }
    many walls: { params: { map: walls } }
    many pools: { params: { map: pools } }
  measure: { score: green }
  margin: 0.05
crossCheck: [cautious, aggressive, { use: trained, games: 2000 }]
