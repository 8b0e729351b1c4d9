import type { Bounds } from '../../findings/rows.ts';
import type { Contrast, PairedRecord } from '../common/contrast.ts';
import type { Skipped } from '../common/keys.ts';
import type { Move } from './moves.ts';

export type Effect = Contrast & Move;

/** Its contrasts are ranked, the largest difference first. */
export interface SensitivityRecord extends PairedRecord<Effect> {
  kind: 'sensitivity';
  skipped: Skipped[];
}

export interface SensitivityRow extends Bounds {
  param: string;
  origin: string;
  value: string | number | boolean;
  difference: number | null;
}
