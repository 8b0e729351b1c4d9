import { TOLERANCE } from '../../boards/index.ts';
import type { Params } from './params.ts';
import type { Rules } from './tables.ts';

const BANDS = 3;
/** More than the field's diagonal. */
const LONGEST_RANGE = 70;

export interface RangeBands {
  readonly roundsUp: boolean;
  readonly damageByInch: Uint8Array;
}

export function rangeBandsOf({ interlopers: { rounding, band, damage } }: Params): RangeBands {
  const damageByInch = Uint8Array.from({ length: LONGEST_RANGE + 1 }, (_, inches) => {
    const nearerBands = Math.max(Math.ceil(inches / band) - 1, 0);
    return nearerBands < BANDS ? Math.max(damage - nearerBands, 0) : 0;
  });
  return { roundsUp: rounding === 'up', damageByInch };
}

/** The damage of an interloper's hit at a range in inches, or 0 beyond the last band. */
export function damageAt(range: number, { tables: { bands } }: Rules): number {
  const inches = bands.roundsUp ? Math.ceil(range - TOLERANCE) : Math.floor(range + TOLERANCE);
  // `| 0` turns −0 into an index.
  return bands.damageByInch[inches | 0];
}
