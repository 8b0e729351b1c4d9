import type { Scalar } from '../../engine/params.ts';
import type { Bounds } from '../../findings/rows.ts';
import type { Contrast, PairedRecord, Verdict } from '../common/contrast.ts';

/** One thing that a variant has otherwise than the baseline. A value is missing where its variant has no such thing. */
export interface Change {
  /** A parameter's path, `game`, or a phrase such as `green's agent`. */
  what: string;
  from?: Scalar | string[];
  to?: Scalar | string[];
}

export interface CompareRecord extends PairedRecord<Contrast & { changes: Change[] }> {
  kind: 'compare';
  /** For each further measure. */
  others?: PairedRecord<Contrast>[];
}

export interface ComparisonRow extends Bounds {
  variant: string;
  baseline: string;
  measure: string;
  difference: number | null;
  verdict: Verdict;
}
