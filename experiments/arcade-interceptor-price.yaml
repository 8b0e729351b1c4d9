# Random armies of tanks and interceptors meet in both seatings. The tank keeps its 100 points,
# and the interceptor gets the cost that makes armies of equal points even.
title: What is an interceptor worth?
game: arcade
games: 12000 # the search; the checks on fresh armies add about 40%
price:
  forces: [green, orange]
  budget: 600
  anchor: tank
