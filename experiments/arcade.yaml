# The game as we ship it, with both sides played by the default script. `npm start` runs this file.
title: Is ARCADE even, and where does its damage come from?
game: arcade
games: 10000
