# The advanced rules set out to weaken ramming. Each switch is tried alone against the base game, and then all together.
# The measure is the damage that all ships deal by ramming in one game.
title: Do the advanced rules weaken ramming?
game: mayhem
games: 3000
params:
  advanced: { spawnShift: false, overwatch: false, ramming: false, evasion: false }
compare:
  variants:
    base game: {}
    spawn shift: { params: { advanced.spawnShift: true } }
    overwatch: { params: { advanced.overwatch: true } }
    advanced ramming: { params: { advanced.ramming: true } }
    evasion: { params: { advanced.evasion: true } }
    all four:
      params:
        advanced: { spawnShift: true, overwatch: true, ramming: true, evasion: true }
  measure: { metric: damage, subject: ram }
