export const UNITS = `Name,Pts,Models,W,M,Skill,Save,Weapons,Keywords
Riflemen,50,5,1,6",4+,5+,"Rifle, Knife",
Tank,150,1,8,10",3+,3+,2x Cannon,Vehicle
`;
export const WEAPONS = `Name,Range,Shots,AP,Damage,Keywords
Rifle,24",1,-,1,
Plasma,18",1,-2,2,Twin
Cannon,36",D3,-1,3,
Knife,Melee,1,-,1,
`;
export const UPGRADES = `Name,Pts,For,Weapons,Replaces,Models,Skill
Plasma Gun,10,Riflemen,1x Plasma,Rifle,,
Recruits,20,Riflemen,,,3,1
`;
export const RULES = `rulebook: Test
units: units.csv
weapons: weapons.csv
upgrades: upgrades.csv
defaults: { weapons.ap: 0 }
numbers: { coverBonus: 1 }
attack:
  attacks: weapon.shots
  steps:
    hit:
      need: attacker.skill
    armour:
      save: true
      need: target.save - weapon.ap
      bonus: if(cover, coverBonus, 0)
  damage: weapon.damage
keywords:
  Twin: { set: { hit.reroll: failed } }
  Vehicle: {}
`;
