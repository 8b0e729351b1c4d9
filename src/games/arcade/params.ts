import { bool, choice, force, int, table, text, type Values } from '../../engine/index.ts';
import { faultInMap, MAP_NAMES, MAX_UNITS, zoneOf } from './zone.ts';

const units = table(
  {
    cost: int(100, { min: 0, max: 10_000, origin: 'invented', doc: 'Price in points' }),
    endurance: int(6, { min: 1, max: 100, origin: 'published', doc: 'Endurance' }),
    move: int(6, { min: 0, max: 60, origin: 'published', doc: 'Movement points' }),
    maxDamage: int(6, { min: 0, max: 20, origin: 'published', doc: 'Most damage from one shot' }),
    air: bool(false, { origin: 'published', doc: 'Whether the unit flies' }),
  },
  {
    tank: {},
    interceptor: { cost: 60, endurance: 3, move: 8, maxDamage: 3, air: true },
  },
  // The text caps only the interceptor's damage. A tank's is the highest face of our own die.
  { doc: 'The unit cards', origins: { tank: { maxDamage: 'invented' } } },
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

  map: text('standard', { origin: 'invented', doc: `The map: ${MAP_NAMES.join(', ')}, or a drawing` }),
  first: choice(['random', ...SIDES], { origin: 'invented', doc: 'Who takes the first turn' }),
  deadCard: choice(['skip', 'lose'], {
    origin: 'invented',
    doc: "What a destroyed unit's card does to the turn",
  }),
  maxRounds: int(100, { min: 1, max: 1000, origin: 'invented', doc: 'The round limit' }),

  straightCost: int(2, { min: 1, max: 20, origin: 'published', doc: 'Movement points for a straight step' }),
  diagonalCost: int(3, { min: 1, max: 20, origin: 'published', doc: 'Movement points for a diagonal step' }),
  driveUnder: bool(true, { origin: 'interpreted', doc: 'Whether a ground unit may drive under an air unit' }),
  gaps: bool(true, { origin: 'invented', doc: "Whether the map's gaps are in play" }),

  sliceCost: int(4, { min: 1, max: 60, origin: 'published', doc: 'Movement points for a slice' }),
  sliceDamage: int(3, { min: 0, max: 100, origin: 'published', doc: 'Damage from a slice' }),
  slices: int(1, { min: 0, max: 10, origin: 'interpreted', doc: 'Most slices in a turn' }),
  fireAfterSlice: bool(true, { origin: 'interpreted', doc: 'Whether a unit may fire after slicing' }),
  collision: int(1, { min: 0, max: 100, origin: 'invented', doc: 'Damage from a collision' }),

  range: int(4, { min: 1, max: 20, origin: 'invented', doc: 'The longest range of a shot' }),
  dieFaces: int(6, { min: 2, max: 20, origin: 'invented', doc: 'Faces on each die of a shot' }),
  missOn: int(3, { min: 0, max: 19, origin: 'invented', doc: 'The highest face that misses' }),
  lock: bool(true, { origin: 'invented', doc: 'Whether a unit locks on to its last target' }),
  collateral: int(1, { min: 0, max: 100, origin: 'invented', doc: 'Collateral damage from a miss' }),
  collateralAir: bool(true, { origin: 'published', doc: 'Whether collateral damage can hit an air unit' }),
  floorCards: int(47, { min: 0, max: 225, origin: 'invented', doc: 'The number of Destroyed Floor cards' }),

  repair: int(2, { min: 0, max: 100, origin: 'invented', doc: 'Endurance that a repair restores' }),
};

export type Params = Values<typeof params>;

export function validate(params: Params): string[] {
  const { missOn, dieFaces } = params;
  const hopeless = `missOn (${missOn}) must be below dieFaces (${dieFaces}), or no shot could ever hit.`;
  const fault = faultInMap(params.map);
  return [...(missOn < dieFaces ? [] : [hopeless]), ...(fault ? [fault] : crowding(params))];
}

function crowding(params: Params): string[] {
  const { starts } = zoneOf(params.map, params.gaps);
  return SIDES.flatMap((colour, side) => {
    const [units, room] = [params[colour].length, starts[side].length];
    return units > room ? [`${colour} has ${units} units, but its half of the map has floor for only ${room}.`] : [];
  });
}
