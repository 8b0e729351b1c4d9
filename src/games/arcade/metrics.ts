import { metric } from '../../engine/index.ts';

export const metrics = {
  damage: metric('Enemy endurance removed by an attack; a miss is 0'),
  overkill: metric('Damage beyond what a destroyed enemy had left'),
  selfDamage: metric("A side's own endurance lost to its collisions and collateral"),
  rounds: metric('Rounds begun'),
  losses: metric('Units destroyed, by owner'),
  repaired: metric('Endurance restored'),
  shotRange: metric('Range of a shot'),
  floorDestroyed: metric('Destroyed Floor cards laid'),
};
