# If training gains much, the other experiments describe the script more than the game.
title: Is there a better way to play interlopers than the default script's?
game: interlopers
games: 4000 # the budget of training
train: {}
