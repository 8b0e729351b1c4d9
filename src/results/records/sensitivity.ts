import type { Move } from '../../experiment/study-keys/moves.ts';
import type { Skipped } from '../../experiment/study-keys/trial.ts';
import type { Contrast, PairedRecord } from './contrast.ts';

export type Effect = Contrast & Move;

/** Its contrasts are ranked, the largest difference first. */
export interface SensitivityRecord extends PairedRecord<Effect> {
  kind: 'sensitivity';
  skipped: Skipped[];
}
