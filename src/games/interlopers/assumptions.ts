import type { Assumption } from '../../engine/index.ts';

export const assumptions: Assumption[] = [
  {
    origin: 'invented',
    text: "Only the supplement is published. The base game's formulas and prices are ours, and results describe that reconstruction.",
  },
  {
    origin: 'sourced',
    text: 'Combatants are bought with points. Initiative and power are set each round, and a player takes a whole turn at once.',
  },
  { origin: 'sourced', text: 'Terrain is normal (forest, rubble), blocking (buildings) or treacherous (sludge).' },
  {
    origin: 'invented',
    text: 'The field is one fixed 48" map. Each player has one combatant, dealt at random to one of four starts round the centre.',
  },
  {
    origin: 'invented',
    text: 'Figures are points. A move is straight, and stops 0.1" short of a building, the edge, or coming within 1" of a figure.',
  },
  {
    origin: 'invented',
    text: 'A move follows one of 16 headings, in full or by half, or goes straight at a hostile figure and stops 1.5" from it.',
  },
  {
    origin: 'invented',
    text: 'Only buildings block sight. A line along the edge of a piece of terrain is outside it.',
  },
  { origin: 'invented', text: 'Initiative is a new random order each round, and unspent power is lost.' },
  {
    origin: 'invented',
    text: 'An attack hits if the die plus dexterity reaches toughness. A 1 always misses, and damage is flat.',
  },
  {
    origin: 'invented',
    text: 'A shockwave, once a turn, hits every other figure in its radius without a roll, even behind a building.',
  },
  { origin: 'invented', text: 'Only strikes harm a building, by one section for each hit.' },
  {
    origin: 'invented',
    text: 'The last one standing wins. At the round limit the survivor with the best score does: wounds dealt, knock-outs, sections, interlopers destroyed, and rounds ended nearest the centre and close to it.',
  },
  {
    origin: 'interpreted',
    text: 'Interlopers start one by one on the free whole-inch point nearest the centre, then farthest from any combatant.',
  },
  {
    origin: 'interpreted',
    text: 'The next player skips the fallen and wraps round within the round. Figures held by a fallen player pass on.',
  },
  {
    origin: 'interpreted',
    text: 'An interloper that is picked but left where it is has not moved, and may be picked again that round.',
  },
  {
    origin: 'interpreted',
    text: "Cover counts against interlopers' fire. Contact with an interloper hinders neither its shots nor a combatant's.",
  },
  { origin: 'interpreted', text: 'A destroyed interloper keeps its type, and may be held for a later round.' },
  { origin: 'invented', text: 'Interlopers return at twelve fixed points, 2" from the edges.' },
  {
    origin: 'omitted',
    text: 'Mental attacks and their stat (Instinct, or Daring), and any power that is not in the table of upgrades.',
  },
];
