import { choice, int, table } from '../../engine/index.ts';

export const ARMOURS = ['i1', 'i2', 'i3', 'i4', 'v1', 'v2', 'v3', 'v4', 'v5', 'v6', 'v7'] as const;
/** Damage that kills a model, whatever its health. */
export const KILL = 99;

export type Armour = (typeof ARMOURS)[number];

const origin = 'invented';

function byArmour<Cell>(cellFor: (armour: Armour, index: number) => Cell): Record<Armour, Cell> {
  return Object.fromEntries(ARMOURS.map((armour, index) => [armour, cellFor(armour, index)])) as Record<Armour, Cell>;
}

/** A weapon line as a card prints it: dice against each class of infantry, then of vehicle. */
function dice(infantry: number[], vehicles: number[]): Record<Armour, number> {
  const line = [...infantry, ...vehicles];
  return byArmour((_, index) => line[index]);
}

export const weapons = table(
  {
    range: int(0, { min: 0, max: 40, origin, doc: 'Squares; 0 is close combat' }),
    type: choice(['plain', 'flame', 'laser'], { origin, doc: 'Flame ignores cover; a laser rolls again on a hit' }),
    ...byArmour((armour) => int(0, { min: 0, max: 20, origin, doc: `Dice for each copy against armour ${armour}` })),
    dmgI: int(1, { min: 0, max: KILL, origin, doc: `Damage from a hit on infantry; ${KILL} kills` }),
    dmgV: int(1, { min: 0, max: KILL, origin, doc: `Damage from a hit on a vehicle; ${KILL} kills` }),
  },
  {
    rifle: { range: 4, ...dice([2, 1, 1, 0], [0, 0, 0, 0, 0, 0, 0]), dmgV: 0 },
    mg: { range: 4, ...dice([8, 4, 1, 0], [2, 1, 0, 0, 0, 0, 0]) },
    mg44: { range: 4, ...dice([10, 5, 3, 0], [4, 3, 0, 0, 0, 0, 0]) },
    shotgun: { range: 1, ...dice([6, 3, 1, 0], [0, 0, 0, 0, 0, 0, 0]), dmgV: 0 },
    bazooka: { range: 3, ...dice([1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1]), dmgV: 3 },
    piat: { range: 2, ...dice([10, 6, 4, 2], [6, 6, 5, 5, 4, 4, 3]) },
    cannon: { range: 12, ...dice([4, 3, 2, 1], [2, 2, 2, 2, 1, 1, 1]), dmgV: 3 },
    flak: { range: 6, ...dice([8, 5, 3, 1], [4, 4, 3, 2, 1, 0, 0]) },
    flamer: { range: 1, ...dice([1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1]), type: 'flame', dmgV: KILL },
    napalm: { range: 2, ...dice([1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1]), type: 'flame', dmgV: KILL },
    laser: { range: 3, ...dice([2, 1, 1, 1], [1, 1, 1, 0, 0, 0, 0]), type: 'laser' },
    heavyLaser: { range: 4, ...dice([2, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1]), type: 'laser', dmgV: 3 },
    knife: { range: 0, ...dice([4, 2, 1, 1], [0, 0, 0, 0, 0, 0, 0]), dmgV: 0 },
    punch: { range: 0, ...dice([8, 4, 2, 1], [1, 1, 1, 1, 1, 1, 1]) },
    demo: { range: 0, ...dice([1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1]), dmgV: 2 },
    talons: { range: 0, ...dice([4, 3, 2, 1], [2, 1, 1, 0, 0, 0, 0]) },
    jaws: { range: 0, ...dice([8, 6, 4, 3], [4, 4, 3, 3, 2, 2, 1]) },
    bulk: { range: 0, ...dice([6, 4, 3, 2], [3, 3, 2, 2, 1, 1, 1]) },
  },
  { doc: 'The weapon lines. Those of piat, mg44, heavyLaser, punch and knife are sourced' },
);
