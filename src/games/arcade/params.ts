import { bool, choice, force, int, table, type Values } from '../../engine/index.ts';
import { MAX_UNITS } from './zone.ts';

export const units = table(
  {
    cost: int(100, { min: 0, max: 10_000, origin: 'invented', doc: 'Price in points; play never reads it' }),
    endurance: int(6, { min: 1, max: 100, origin: 'published', doc: 'Damage that destroys the unit' }),
    move: int(6, { min: 0, max: 60, origin: 'published', doc: 'Movement points in each activation' }),
    maxDamage: int(6, { min: 0, max: 20, origin: 'published', doc: 'Most damage from one shot; 0 is unarmed' }),
    air: bool(false, { origin: 'published', doc: 'Flies, and may slice' }),
  },
  {
    tank: {},
    interceptor: { cost: 60, endurance: 3, move: 8, maxDamage: 3, air: true },
  },
  { doc: 'The unit cards' },
);

export const SIDES = ['green', 'orange'] as const;

const army = (side: string) =>
  force('units', ['tank', 'tank', 'interceptor'], {
    min: 1,
    max: MAX_UNITS,
    origin: 'invented',
    doc: `The ${side} units, in card order`,
  });

export const params = {
  units,
  green: army('green'),
  orange: army('orange'),

  first: choice(['random', ...SIDES], { origin: 'invented', doc: 'Who takes the first turn' }),
  deadCard: choice(['skip', 'lose'], {
    origin: 'invented',
    doc: "A destroyed unit's card is skipped, or loses its side the turn",
  }),
  maxRounds: int(100, { min: 1, max: 1000, origin: 'invented', doc: 'Rounds before endurance decides the game' }),

  straightCost: int(2, { min: 1, max: 20, origin: 'published', doc: 'Movement points for a straight step' }),
  diagonalCost: int(3, { min: 1, max: 20, origin: 'published', doc: 'Movement points for a diagonal step' }),
  driveUnder: bool(true, { origin: 'interpreted', doc: "A ground unit may enter an air unit's cell" }),
  gaps: bool(true, { origin: 'invented', doc: 'The Zone has gaps; without them those cells are floor' }),

  sliceCost: int(4, { min: 1, max: 60, origin: 'published', doc: 'Movement points for a slice' }),
  sliceDamage: int(3, { min: 0, max: 100, origin: 'published', doc: 'Damage from a slice' }),
  slices: int(1, { min: 0, max: 10, origin: 'interpreted', doc: 'Most slices in one activation' }),
  fireAfterSlice: bool(true, { origin: 'interpreted', doc: 'A unit that has sliced may still fire' }),
  collision: int(1, { min: 0, max: 100, origin: 'invented', doc: 'Damage to both in a collision; 0 forbids them' }),

  range: int(10, { min: 1, max: 14, origin: 'invented', doc: 'Longest shot, in king moves' }),
  dieFaces: int(6, { min: 2, max: 20, origin: 'invented', doc: 'Faces on each die of a shot' }),
  missOn: int(1, { min: 0, max: 19, origin: 'invented', doc: 'A shot misses on this face or lower' }),
  lock: bool(true, { origin: 'invented', doc: "One more die, less the lowest, against a unit's last target" }),
  collateral: int(1, { min: 0, max: 100, origin: 'invented', doc: 'Damage where a miss lands; 0 spares floor too' }),
  collateralAir: bool(false, {
    origin: 'interpreted',
    doc: 'Collateral hits an air unit that has no ground unit below it',
  }),
  floorCards: int(47, { min: 0, max: 225, origin: 'invented', doc: 'Most cells of floor that can be destroyed' }),

  repair: int(2, { min: 0, max: 100, origin: 'invented', doc: 'Endurance that a repair restores; 0 forbids them' }),
};

export type Params = Values<typeof params>;

export function validate({ missOn, dieFaces }: Params): string[] {
  if (missOn < dieFaces) return [];
  return [`missOn (${missOn}) must be below dieFaces (${dieFaces}), or no shot could ever hit.`];
}
