title: Which enemy scale gives an easy, a normal and a hard game at each party size?
game: quest
games: 1200 # for each of the nine searches
across:
  params:
    party:
      - [sergeant, gunner]
      - [sergeant, gunner, medic]
      - [sergeant, gunner, scout, medic]
  target: [75%, 50%, 25%]
tune: { param: enemyScale, from: 0.1, to: 2 }
