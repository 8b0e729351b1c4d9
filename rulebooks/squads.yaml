rulebook: Squads
description: Squads roll to hit, to wound and to save, and fight over three objectives.

units: squads/units.csv
weapons: squads/weapons.csv
upgrades: squads/upgrades.csv

numbers: { coverBonus: 1 } # your own numbers, for formulas and for tuning

# Any column of the sheets is a name here: attacker.skill, weapon.strength, target.save.
attack:
  attacks: weapon.attacks # for each model that carries the weapon
  steps: # in order; a die that passes goes on to the next
    hit:
      need: if(melee, attacker.fight, attacker.skill)
      alwaysFails: 1
      critical: { from: 6 }
    wound:
      need: clamp(4 + target.toughness - weapon.strength, 2, 6)
    armour:
      save: true # the defender rolls, and a pass stops the die
      need: target.save + weapon.pierce
      bonus: if(cover, coverBonus, 0)
      alwaysFails: 1
  damage: weapon.damage

# Special rules. X stands for the number in the sheet, as in "Rapid 1".
keywords:
  Rapid X: { when: distance <= weapon.range / 2, add: { attacks: X } }
  Searing X: { when: distance <= weapon.range / 2, add: { damage: X } }
  Blast: { when: target.models >= 5, add: { attacks: 2 } }
  Braced: { when: not moved, add: { hit.bonus: 1 } }
  Burst X: { add: { hit.critical.extra: X } }
  Impact: { when: charged, add: { wound.bonus: 1 } }
  Razor: { add: { hit.critical.add.armour.need: 2 } }
  Venom: { set: { hit.critical.skip: [wound] } }
  Stealthy: { of: target, when: not melee, add: { hit.bonus: -1 } }
  Hardy X: { of: target, set: { ignoreDamage: X } }

turn:
  activation: alternate # or sides, or drawn
  first: rolled
  strikeBack: true
  orders:
    hold: { shoot: true }
    advance: { move: unit.move, shoot: true }
    rush: { move: 2 * unit.move }
    charge: { move: unit.move + d6, fight: true }

morale: # tested by a unit that has just lost wounds
  when: unit.models <= unit.startModels / 2 and not has(unit, Fearless)
  roll: 2d6
  need: 13 - unit.nerve
  fail: shaken # it misses its next activation

scenario:
  size: [48, 48] # inches
  deployment: 12
  terrain: random # a fresh, fair map for each game
  objectives: 3
  holdRange: 3
  rounds: 4
  victoryPoints: { objective: 1, kill: 0 }
  margin: 1 # the lead that wins; less is a draw

forces: # the two sides, and their armies
  red: { Troopers: 2, Veterans: 1, Breachers: 1, Gun Team: 1, Outriders: 1, Tank: 1 }
  blue: { Skitterers: 1, Spitters: 2, Stalkers: 1, Soldier Caste: 1, Bombardier: 1, Matriarch: 1 }
