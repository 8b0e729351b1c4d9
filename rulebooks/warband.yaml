rulebook: Warband
description: Single fighters roll a d20 against each other. The better the roll, the harder the blow.

units: warband/units.csv
weapons: warband/weapons.csv

attack:
  attacks: weapon.attacks
  steps:
    strike:
      roll: d20
      bonus: if(melee, attacker.fight + 2 * charged, attacker.aim - 3 * cover)
      need: d20 + target.guard
      alwaysFails: 1
      critical: { from: 20, add: { damage: 3 } }
  damage: max(1, weapon.damage + if(strike.margin >= 10, 2, 0) - target.armour)

keywords:
  Keen: { set: { strike.critical.from: 18 } }
  Piercing: { add: { damage: "min(target.armour, 1)" } }
  Slow: { when: moved, add: { strike.bonus: -3 } }
  Shield: { of: target, when: not melee, add: { strike.bonus: -2 } }

turn:
  activation: alternate
  first: finishedFirst
  orders:
    hold: { shoot: true }
    advance: { move: unit.move, shoot: true }
    run: { move: 1.5 * unit.move }
    charge: { move: unit.move + d4, fight: true }

scenario:
  size: [30, 30]
  deployment: 5
  terrain: random
  objectives: 3
  holdRange: 2
  rounds: 5
  victoryPoints: { objective: 1, kill: 1 }

forces:
  red: { Captain: 1, Duellist: 1, Shieldbearer: 1, Hunter: 2, Hound: 1 }
  blue: { Captain: 1, Brute: 2, Hunter: 1, Cutpurse: 2, Hound: 1 }
