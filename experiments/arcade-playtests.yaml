# The sheet is made up, to show the form: nobody played these games. Put your own in its place.
title: Do these made-up playtests agree with the model?
game: arcade
games: 1000 # for each set-up in the sheet
playtests: arcade-made-up-playtests.csv
