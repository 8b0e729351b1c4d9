# Four builds of monster, each in every seat. A side's force is named after it, so `seats: all` finds them.
title: Which faction is the strongest, over all seatings?
game: interlopers
games: 960 # in all: 40 for each of the 24 seatings
params: { players: 4 }
matchups:
  seats: all
  entrants:
    brawler: { force: { stride: 2, agility: 2, armour: 1, bulk: 4, limb: 1, claws: 3, shockwave: 1 } }
    gunner: { force: { agility: 2, armour: 1, bulk: 3, beam: 3, reach: 2, reactor: 2 } }
    survivor: { force: { armour: 3, bulk: 4, claws: 2, healing: 2 } }
    all-rounder: { force: { stride: 1, agility: 2, armour: 2, bulk: 3, claws: 1, beam: 2, reactor: 1 } }
