import type { Look } from '../../engine/index.ts';

export interface Ground {
  readonly name: string;
  readonly look: Look;
  /** Who may stand on it. */
  readonly bears: 'land' | 'sea' | 'nobody';
  readonly endsMove: boolean;
  readonly blocksSight: boolean;
  /** A chit in it is spotted only by a roll, and may ambush. */
  readonly hides: boolean;
  /** What it gives to infantry under fire. */
  readonly cover: 'none' | 'soft' | 'hard';
}

function ground(name: string, look: Look, traits: Partial<Ground> = {}): Ground {
  const open = { name, look, bears: 'land', endsMove: false, blocksSight: false, hides: false, cover: 'none' } as const;
  return Object.freeze({ ...open, ...traits });
}

export const TERRAIN = {
  clear: ground('Clear', 'floor'),
  jungle: ground('Jungle', 'forest', { blocksSight: true, hides: true, cover: 'soft' }),
  swamp: ground('Swamp', 'swamp', { endsMove: true, hides: true, cover: 'soft' }),
  stream: ground('Stream', 'shallows', { endsMove: true }),
  rocks: ground('Rocks', 'rubble', { hides: true, cover: 'hard' }),
  lake: ground('Lake', 'water', { bears: 'nobody' }),
  cliff: ground('Cliff', 'rock', { bears: 'nobody', blocksSight: true }),
  beach: ground('Beach', 'sand'),
  ocean: ground('Ocean', 'water', { bears: 'sea', hides: true }),
};
