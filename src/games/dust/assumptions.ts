import type { Assumption } from '../../engine/index.ts';

const BY_ORIGIN: [Assumption['origin'], string[]][] = [
  [
    'sourced',
    [
      'Sides take turns to activate one unit. It moves twice, moves and attacks, or makes one sustained attack.',
      "Each copy of a weapon rolls the dice listed for the target's armour. A sustained attack rerolls misses.",
      'Soft cover cancels a hit on a hit, and hard cover on a blank. Flame ignores cover, and rolls for each soldier.',
      'Close combat follows the shooting, ignores cover, and lets the target strike back at the same moment.',
    ],
  ],
  [
    'interpreted',
    [
      'A "+" and a "target" are both a hit, a turn is a round, and a square is 6 inches.',
      'Players on one side get commands of like cost, take its turns in rotation, and win or lose together.',
      'Initiative is three dice a side, with ties rolled again. The winner picks who starts.',
      'A unit spots when activated and after each move, and rolls once an activation for each chit in cover.',
      'Contact is a probe: a move action that turns up an adjacent chit. What one army spots, both know.',
      'Massive impact is rolled once after an attack, against walkers only, even by a creature that died in it.',
      'The pack rule covers flame, and damage of 2 or more. The copies aim at the most wounded beast, or spread evenly.',
      'Hazards roll for aliens at most once a round. Each land entry of their force can come through the portal once.',
      'A shutdown is permanent. Destroying the portal scores for the army that deals the last damage.',
      'An intact portal goes to the only army beside it, or the only one alive. A deposit goes to the unit on it.',
      'The game ends when an army has no land units. Hazards win only if both armies die together.',
    ],
  ],
  [
    'invented',
    [
      'Only the scenario is published. Core rules, most cards and the map are reconstructed, and results describe them.',
      'Each game has a new island, whose halves mirror each other. Terrain, deposits and the list of chits are public.',
      'The portal is at one of two mirrored sites near the middle. Seeing either site shows which.',
      'The first diagonal of a move or range counts 1, and later ones 2. Swamp and stream end a move.',
      'Jungle, cliffs and face-up vehicles block sight; the portal does not. Only infantry has cover.',
      'A unit that can enter the table must do so when it is activated.',
      'Each side may try one reaction to an activation. It spends the unit, which fires every ranged line that can.',
      'A chit acts only near an army: it waits, creeps one square, or springs and takes two actions.',
      'Squads carry the crates, both armies share the pile, and the blast harms nothing else.',
      "With the coast, units that find no room on the beach wait aboard their army's ship, and sink with it.",
      'A submarine is unarmed and stays under water, where only sea creatures can attack it.',
    ],
  ],
  ['omitted', ['Heroes joining squads, and all skills but those in the trait column.']],
];

export const assumptions: Assumption[] = BY_ORIGIN.flatMap(([origin, texts]) =>
  texts.map((text) => ({ origin, text })),
);
