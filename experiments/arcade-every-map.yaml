title: Does a second slice help the interceptors on every map?
game: arcade
games: 2500
params:
  green: { interceptor: 5 }
  orange: { tank: 3 }
across:
  params: { map: [open, standard, pools] }
compare:
  variants:
    one slice: { params: { slices: 1 } }
    two slices: { params: { slices: 2 } }
