# Each army buys from its own faction's cards, and they fight over the island with its hazards as usual.
title: What should each card cost?
game: dust
games: 9000 # the search; the checks on fresh armies add about 40%
price:
  factions: [allies, axis]
  budget: 279 # what each standard army costs
