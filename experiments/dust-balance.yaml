# The standard armies cost the same, but their cards are mostly invented. The answer is about our cards, not the boxed game.
title: Which of the two standard armies wins more often?
game: dust
games: 3000
crossCheck: [cautious, { use: trained, games: 1000 }]
