# Random armies from both factions' cards fight over the island, with its hazards as usual. The pounder keeps its 40 points.
# With 22 cards, this many games show only which costs are far out: the intervals narrow with the square root of games.
title: What is each card worth?
game: dust
games: 9000 # the whole search; trying the new table on fresh armies adds about half as many again
price:
  forces: [allies, axis]
  budget: 279 # what each standard army costs
  anchor: pounder
