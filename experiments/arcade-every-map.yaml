title: Does slicing help the interceptors on every map?
game: arcade
games: 1500
params:
  green: { interceptor: 5 }
  orange: { tank: 3 }
across:
  params: { map: [open, standard, pools] }
compare:
  variants:
    no slicing: { params: { slices: 0 } }
    slicing: { params: { slices: 1 } }
