# Four kinds of warrior make 35 parties of four, so every one is played.
title: Which party of four is best, and which worst?
game: quest
games: 7000 # for all the parties together
armies: { forces: [party], size: 4 }
