# Each doubtful reading of the published text is turned the other way, alone.
# Leave out params to move the invented base rules as well, which takes several times as long.
title: Which doubtful readings move red's score?
game: interlopers
games: 3000
sensitivity:
  params:
    - interlopers.summed
    - interlopers.type
    - interlopers.fullMove
    - interlopers.rounding
    - interlopers.bonus
    - interlopers.blockSight
    - interlopers.meleeAerial
  measure: { score: red }
