import { metric } from '../../engine/index.ts';

export const metrics = {
  damage: metric('Enemy pips removed by a white die or a ram; a miss or an evaded ram is 0'),
  overkill: metric("Damage beyond a destroyed enemy's last pip"),
  selfDamage: metric("Pips that a ship's rams and shots cost itself or an ally"),
  rounds: metric('Rounds begun'),
  kills: metric('Enemy ships destroyed'),
  deaths: metric('Ships lost, by owner and cause'),
  evasions: metric('Rotations spent to avoid a collision'),
};
