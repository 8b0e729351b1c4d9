# Four armies and a change of style, all against all in both seatings.
title: Which of these ARCADE armies wins most often?
game: arcade
games: 2000 # for each pair
matchups:
  forces: [green, orange]
  entrants:
    three tanks: { force: { tank: 3 } }
    tanks with an escort: { force: { tank: 2, interceptor: 2 } }
    one tank and a wing: { force: { tank: 1, interceptor: 3 } }
    swarm: { force: { interceptor: 5 } }
    cautious swarm: { force: { interceptor: 5 }, agent: cautious }
