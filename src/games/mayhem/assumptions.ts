import type { Assumption } from '../../engine/index.ts';

export const assumptions: Assumption[] = [
  {
    origin: 'invented',
    text: 'Only the advanced rules are published. The base game is a reconstruction, and results describe it, not the boxed game.',
  },
  { origin: 'sourced', text: 'The board is 23 × 14 hexes with six spawn points. A ship that leaves it is destroyed.' },
  {
    origin: 'invented',
    text: 'The spawn points are fixed. Asteroids lie at random, never on or beside one, and last.',
  },
  {
    origin: 'sourced',
    text: 'A ship is six d6, shared among Speed, Shields and Firepower, at most three to a system.',
  },
  {
    origin: 'sourced',
    text: 'Each round is played in order of Speed totals. New ships roll a spawn point and heading.',
  },
  { origin: 'invented', text: 'Players allocate in seat order from a random seat, and ties in Speed fall at random.' },
  { origin: 'interpreted', text: "A ship's used and rotated marks clear when its own turn begins." },
  { origin: 'invented', text: 'Of three dice in a system, it is the lowest that overheats into the reactor.' },
  {
    origin: 'invented',
    text: 'A die is recharged once a turn at most. One from the reactor is rolled, then given any free slot; others stay put.',
  },
  { origin: 'invented', text: 'Only installed dice are recalibrated, each once a turn at most.' },
  { origin: 'invented', text: 'Moves are straight and go their full length, in any order.' },
  { origin: 'interpreted', text: 'A Speed die gives a move and a rotation, and takes both with it when it is lost.' },
  {
    origin: 'invented',
    text: 'A rotation marks the lowest unrotated Speed die, and rotations may follow one another.',
  },
  {
    origin: 'invented',
    text: 'The line of fire is every straight row of hexes from the ship but the one astern, each as far as its first object. Allies cannot be shot.',
  },
  {
    origin: 'invented',
    text: "A shot rolls a white d6 for each Firepower die, and a hit deals that die's value. It deals more to a ship with no Shields.",
  },
  { origin: 'sourced', text: 'Damage takes pips from Shields, Speed, then Firepower. A lost ship returns next round.' },
  { origin: 'invented', text: 'The lowest die of a system is damaged first, and goes to the reactor at 0.' },
  { origin: 'interpreted', text: 'Without advanced ramming, a rammer stops on the last free hex before the object.' },
  { origin: 'interpreted', text: 'Dodging and evading change no heading, and only an enemy of the rammer may evade.' },
  { origin: 'invented', text: 'A winning kill ends the game before the ram or the wear can harm the attacker.' },
  { origin: 'invented', text: 'Destroying oneself or an ally credits nobody, and counters never go below 0.' },
  { origin: 'interpreted', text: 'Watchers fire in turn order, before the mover acts again.' },
  { origin: 'interpreted', text: 'Groups are equal, take alternate seats, pool their counters and win together.' },
  { origin: 'invented', text: 'At the round limit the most counters wins, and equal leaders draw.' },
  { origin: 'omitted', text: 'Technology cards.' },
];
