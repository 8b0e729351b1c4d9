import { bool, int, table } from '../../engine/index.ts';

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
