title: What is the strongest list that the Wardens can buy?
game: ../rulebooks/squads.yaml
games: 4000 # the whole search
armies: { points: 650, faction: Wardens }
