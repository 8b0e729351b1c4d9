# Equal forces meet. Green first goes without the slice and then has it, while orange always may use it.
title: Does slicing win games?
game: arcade
games: 4000
compare:
  variants:
    green never slices: { agents: { green: { forbid: [slice] } } }
    green slices: {}
  measure: { score: green }
crossCheck: [cautious, aggressive, { use: trained, games: 2000 }]
