# No game is played: these are the exact odds of each unit's shooting, at a distance where most weapons reach.
title: Who hurts whom at 12 inches?
game: ../rulebooks/squads.yaml
odds: { distance: 12 }
