import type { Assumption } from '../../engine/index.ts';

const rules = (origin: Assumption['origin'], ...texts: string[]) => texts.map((text) => ({ origin, text }));

export const assumptions: Assumption[] = [
  ...rules(
    'invented',
    'Only the placing of enemies is published. The rest is a reconstruction, and results describe it, not the full game.',
    'Sections join west to east with no junctions: corridors 6 × 2, rooms 4 × 4 and an objective room 8 × 4.',
    "A step goes to any of eight neighbours, never past a wall's corner. Friends can be crossed, and foes cannot.",
    'Only walls and the gloom block sight.',
    'Warriors act in seat order. Each moves, then fights, shoots or heals. Enemies then act, oldest first.',
    'The next section is revealed when no enemy is left and a warrior stands at the last doorway.',
    'An enemy with no square in reach goes as near to its target as it can. With no square at all, it waits.',
    'An enemy fights if it is beside a warrior. Otherwise it heads for its target until it can attack him, and shoots nobody else.',
    'A warrior at 0 wounds dies at the end of the turn, unless a medkit restores a D6. Healing has no other cost.',
    'The party wins by killing every enemy once the objective group has appeared, and loses as soon as nobody stands.',
    'Gold is only a score.',
  ),
  ...rules(
    'interpreted',
    'The first seat leads, and the player to the right is the next seat. The dead still place enemies.',
    'A group is placed one model at a time. Each goes to a warrior with the fewest of that group, on the furthest square in its reach.',
    'Of the squares a full move from the party, an enemy with no gun takes one from which it can reach its own warrior, if it can.',
    "A room's event comes at the end of the Enemy phase of the turn in which it is entered.",
    'A warrior who escapes, or who walks up to an enemy, is not pinned in that turn and may shoot.',
    'A healer may treat a neighbour who is down.',
  ),
  ...rules(
    'sourced',
    'A turn has the four phases of the 1995 game, and the objective room is among the last 7 of 13 dungeon cards.',
    'Starting wounds, the melee hit table, damage and pinning follow the 1995 game.',
  ),
  ...rules('omitted', 'Junctions, treasure, magic or psychic powers, special rules of enemies, and campaigns.'),
];
