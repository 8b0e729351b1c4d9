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
  preset: choice(['gmr', 'ash'], { origin: 'invented', doc: 'The base game: monsters (gmr) or super humans (ash)' }),
  players: invented(2, 2, SIDES.length, 'The number of players'),
  points: published(300, 0, 2000, 'The size of the game in points'),
  bases,
  upgrades,
  ...forces,

  die: invented(10, 2, 100, 'Faces on the attack die'),
  powerDie: invented(3, 1, 20, 'Faces on the die rolled for power each round'),
  blastCost: invented(2, 1, 20, 'Power for a blast'),
  engaged: invented(2, 0, 20, 'Penalty to a blast made in contact with a rival'),
  shockCost: invented(3, 0, 20, 'Power for a shockwave'),
  shockRadius: invented(4, 2, 24, 'Inches that a shockwave carries'),
  contact: number(2, { min: 1.5, max: 6, origin: 'invented', doc: 'Inches that a strike reaches' }),

  startDistance: invented(16, 15, 23, 'Inches from the centre at which combatants start'),
  roughCost: invented(2, 1, 10, 'Inches of a move spent on each inch of forest or rubble'),
  cover: invented(1, 0, 20, 'Penalty to a shot at a combatant in forest or rubble'),
  sludge: invented(2, 0, 100, 'Damage to a combatant that moves through sludge or stays in it'),
  buildingSections: invented(3, 1, 20, 'Hits that turn a building to rubble'),
  buildingToughness: invented(7, 1, 30, 'What a strike must reach to hit a building'),

  militaryDie: invented(10, 1, 100, "Faces on the base game's military die"),
  militaryDamage: invented(1, 0, 100, "Damage from the base game's military strike"),
  maxRounds: invented(10, 1, 100, 'The round limit'),
  centreScore: invented(8, 0, 100, 'Score for holding the centre as a round ends'),
  centreReach: invented(4, 1, 34, 'Inches from the centre within which it can be held'),
  downScore: invented(2, 0, 100, 'Score for destroying an interloper'),
  knockoutScore: invented(10, 0, 1000, 'Score for knocking out a rival'),

  interlopers: {
    per100: published(2, 0, 10, 'Interlopers for each 100 points'),
    summed: bool(false, {
      origin: 'interpreted',
      doc: "Whether all players' points together set the number of interlopers",
    }),
    type: choice(['mixed', 'ground', 'aerial'], { origin: 'interpreted', doc: 'The kind of interlopers' }),
    spacing: published(3, 2, 4, 'Least inches between interlopers at the start'),
    move: published(6, 0, 48, 'Inches that an interloper moves'),
    fullMove: bool(false, { origin: 'interpreted', doc: 'Whether an interloper must move its full distance' }),
    band: published(8, 1, 24, "Inches in each of an interloper's three range bands"),
    damage: published(3, 0, 50, "An interloper's damage in the nearest band"),
    rounding: choice(['up', 'down'], { origin: 'interpreted', doc: 'How a range is rounded to whole inches' }),
    bonus: int(0, { min: -20, max: 20, origin: 'interpreted', doc: "An interloper's dexterity" }),
    blockSight: bool(false, { origin: 'interpreted', doc: 'Whether interlopers block sight' }),
    target: published(6, 1, 100, 'The unmodified roll that hits an interloper'),
    meleeAerial: bool(true, { origin: 'interpreted', doc: 'Whether strikes reach aerial interlopers' }),
    reinforce: bool(true, { origin: 'published', doc: 'Whether destroyed interlopers return' }),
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
