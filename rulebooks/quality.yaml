rulebook: Quality
description: Regiments make two rolls, one for their own quality and one for the enemy's defence.

units: quality/units.csv
weapons: quality/weapons.csv

attack:
  attacks: weapon.attacks
  steps:
    hit:
      need: attacker.quality
      alwaysFails: 1
      critical: { from: 6 }
    block:
      save: true
      need: target.defence + weapon.pierce
      bonus: if(cover, 1, 0)
      alwaysFails: 1
      alwaysPasses: 6
  damage: weapon.damage
  excess: carried

keywords:
  Clumsy: { add: { hit.bonus: -1 } }
  Savage: { when: charged, add: { hit.critical.extra: 1 } }
  Shock X: { when: charged, add: { block.need: X } }
  Sweeping: { when: target.models >= 5, add: { damage: 1 } }
  Elusive: { of: target, when: distance > 9, add: { hit.bonus: -1 } }
  Regrowing: { of: target, set: { ignoreDamage: 5 } }

turn:
  activation: drawn
  orders:
    hold: { shoot: true }
    advance: { move: unit.move, shoot: true }
    march: { move: 2 * unit.move }
    charge: { move: unit.move + 2d3, fight: true }

morale:
  when: unit.woundsLeft <= unit.startModels * unit.wounds / 2 and not has(unit, Steady)
  roll: d6
  need: unit.quality
  fail: shaken

scenario:
  size: [60, 44]
  deployment: 10
  terrain: random
  objectives: 5
  rounds: 4
  victoryPoints: { objective: 1, kill: 1 }

forces:
  red: { Levy: 2, Guard: 1, Bowmen: 1, Lancers: 1, Bombard: 1 }
  blue: { Raiders: 3, Slingers: 1, Trolls: 1, Giant: 1 }
