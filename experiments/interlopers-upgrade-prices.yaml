# Monsters with random upgrades fight one another. Armour keeps its 40 points, and the other ten are priced beside it.
# To play with the result, set `params: { upgrades: price-table.csv }`, with the path to the file that this run writes.
title: What is each upgrade worth?
game: interlopers
games: 28000 # the search; the checks on fresh armies add about 40%
price:
  forces: [red, blue]
  budget: 300
  anchor: armour
