import { bool, choice, int, number, type Values } from '../../engine/index.ts';
import { bases, forces, upgrades } from './builds.ts';

export const SIDES = ['red', 'blue', 'green', 'yellow'] as const;
/** As many as always find room on the field, however far apart they start. */
const MAX_INTERLOPERS = 60;

const invented = (value: number, min: number, max: number, doc: string) =>
  int(value, { min, max, origin: 'invented', doc });
const published = (value: number, min: number, max: number, doc: string) =>
  int(value, { min, max, origin: 'published', doc });

export const params = {
  preset: choice(['gmr', 'ash'], { origin: 'invented', doc: 'The row of bases that every combatant is built on' }),
  players: invented(2, 2, SIDES.length, 'Rivals, in the order red, blue, green, yellow'),
  points: published(300, 0, 2000, 'Size of the game. It sets the number of interlopers, and limits no force'),
  bases,
  upgrades,
  ...forces,

  die: invented(10, 2, 100, 'Faces on the attack die; the top one always hits'),
  powerDie: invented(3, 1, 20, 'Faces on the die rolled for power each round'),
  blastCost: invented(2, 1, 20, 'Power for a blast'),
  engaged: invented(2, 0, 20, 'Penalty to a blast made in contact with a rival'),
  shockCost: invented(3, 0, 20, 'Power for a shockwave'),
  shockRadius: invented(4, 2, 24, 'Inches that a shockwave carries'),
  contact: number(2, { min: 1.5, max: 6, origin: 'invented', doc: 'Inches that a strike reaches' }),

  roughCost: invented(2, 1, 10, 'Inches of a move spent on each inch of forest or rubble'),
  cover: invented(1, 0, 20, 'Penalty to a shot at a combatant in forest or rubble'),
  sludge: invented(2, 0, 100, 'Damage to a combatant that moves through sludge or stays in it'),
  buildingSections: invented(3, 1, 20, 'Hits that turn a building to rubble'),
  buildingToughness: invented(4, 1, 30, 'What a strike must reach to hit a building'),

  militaryDie: invented(10, 1, 100, 'With no interlopers, the military hit on the top face of this die'),
  militaryDamage: invented(1, 0, 100, 'Damage from a military strike'),
  maxRounds: invented(30, 1, 100, 'Rounds before the score decides the game'),
  knockoutScore: invented(10, 0, 1000, 'Score for knocking out a rival'),

  interlopers: {
    per100: published(2, 0, 10, 'Interlopers for each full 100 points; 0 plays the base game'),
    summed: bool(false, { origin: 'interpreted', doc: "Their number counts every player's points together" }),
    type: choice(['mixed', 'ground', 'aerial'], { origin: 'interpreted', doc: 'A mix alternates, ground first' }),
    spacing: published(3, 2, 4, 'Least inches between them at the start'),
    move: published(6, 0, 48, 'Inches that one is steered'),
    fullMove: bool(false, { origin: 'interpreted', doc: 'One must be steered, and never by half a move' }),
    band: published(8, 1, 24, 'Inches in each of their three range bands'),
    damage: published(3, 0, 50, 'Damage in the nearest band; each further band deals 1 less'),
    rounding: choice(['up', 'down'], { origin: 'interpreted', doc: 'How a range is rounded to whole inches' }),
    bonus: int(0, { min: -20, max: 20, origin: 'interpreted', doc: 'Their dexterity' }),
    blockSight: bool(false, { origin: 'interpreted', doc: 'Each blocks lines of sight that pass within an inch' }),
    target: published(6, 1, 100, 'The unmodified roll that hits one'),
    meleeAerial: bool(true, { origin: 'interpreted', doc: 'Strikes reach aerial ones' }),
    reinforce: bool(true, { origin: 'published', doc: 'A destroyed one may return at an edge' }),
  },
};

export type Params = Values<typeof params>;

export function interloperCount({ points, players, interlopers }: Params): number {
  const counted = interlopers.summed ? points * players : points;
  return Math.floor(counted / 100) * interlopers.per100;
}

export function validate(params: Params): string[] {
  const { die, interlopers } = params;
  const count = interloperCount(params);
  const objections = [];
  if (count > MAX_INTERLOPERS) {
    objections.push(
      `${count} interlopers are too many: the field holds ${MAX_INTERLOPERS}. Lower points or interlopers.per100.`,
    );
  }
  if (count > 0 && interlopers.target > die) {
    objections.push(
      `interlopers.target (${interlopers.target}) must not be above die (${die}), or no roll could hit one.`,
    );
  }
  return objections;
}
