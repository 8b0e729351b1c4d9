# The advanced rules set out to weaken ramming. Each switch that bears on it is tried alone against the base game, and then all together.
# The measure is the damage that all ships deal by ramming in one game. mayhem-ramming-kills.yaml counts the kills.
title: Do the advanced rules cut the damage done by ramming?
game: mayhem
games: 1000
params:
  advanced: { spawnShift: false, overwatch: false, ramming: false, evasion: false }
compare:
  variants:
    base game: {}
    overwatch: { params: { advanced.overwatch: true } }
    advanced ramming: { params: { advanced.ramming: true } }
    evasion: { params: { advanced.evasion: true } }
    all four:
      params:
        advanced: { spawnShift: true, overwatch: true, ramming: true, evasion: true }
  measure: { metric: damage, subject: ram }
  margin: 2.5
crossCheck: [cautious, aggressive]
