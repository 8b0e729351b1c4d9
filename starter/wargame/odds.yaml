# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run odds.yaml
title: Who can hurt whom at 12 inches?
game: ./rulebook.yaml
odds: { distance: 12, cover: false }
