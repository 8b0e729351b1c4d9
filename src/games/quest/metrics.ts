import { metric } from '../../engine/index.ts';

export const metrics = {
  damage: metric('Wounds removed by a blow, a shot or a trap; a miss is 0'),
  overkill: metric('Damage beyond what a felled model had left'),
  rounds: metric('Turns begun'),
  taken: metric('Wounds that a warrior loses'),
  deaths: metric('Warriors who die'),
  healed: metric('Wounds that a warrior regains'),
  gold: metric('Gold gained'),
  kills: metric('Enemies killed'),
  events: metric('Event cards drawn, and the objective rolled'),
  sections: metric('Sections revealed by the end'),
  distance: metric('Steps from a newly placed enemy to the nearest standing warrior'),
  choices: metric('Pairs of square and target open to the placer'),
};
