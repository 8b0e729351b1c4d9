import { metric } from '../../engine/index.ts';

export const metrics = {
  damage: metric("A combatant's wounds removed, by dealer; a miss is 0"),
  overkill: metric('Damage beyond what a knocked-out combatant had left'),
  suffered: metric('Wounds lost, by victim'),
  rounds: metric('Rounds begun'),
  downed: metric('Interlopers destroyed'),
  placed: metric('Interlopers returned to the field'),
  healed: metric('Wounds regained'),
  sections: metric('Sections of buildings smashed'),
  score: metric('Score at the end'),
};
