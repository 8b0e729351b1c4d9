# With a rulebook, price finds the forces, the factions and the size of an army by itself.
title: What should each unit cost?
game: ../rulebooks/squads.yaml
games: 4000 # the search; the checks on fresh armies add about 40%
price:
  formula: [models * wounds, toughness, save, move]
