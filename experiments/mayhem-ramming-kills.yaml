# Less damage need not mean fewer kills, since a ram often only finishes a crippled ship. mayhem-ramming.yaml measures damage.
title: Do the advanced rules cut the kills made by ramming?
game: mayhem
games: 2000
compare:
  variants:
    base game:
      params:
        advanced: { spawnShift: false, overwatch: false, ramming: false, evasion: false }
    advanced rules: {}
  measure: { metric: kills, subject: ram }
  margin: 0.12
crossCheck: [cautious, aggressive, { use: trained, games: 1000 }]
