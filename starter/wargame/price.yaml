# yaml-language-server: $schema=.evenkeel/experiment.schema.json
# evenkeel run price.yaml
title: What should each unit cost?
game: ./rulebook.yaml
games: 8000 # for the whole search
price: {} # add "anchor: Troopers" between the brackets to keep that unit's cost
