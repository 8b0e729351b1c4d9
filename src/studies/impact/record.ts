import type { Bounds } from '../../findings/rows.ts';

/** `with` and `without` are a side's scores, and `difference` is the first less the second. */
export interface ImpactRow extends Bounds {
  method: 'denied' | 'early' | 'observed';
  subject: string;
  /** The games in which some side had it, or was denied it. */
  games: number;
  with: number | null;
  without: number | null;
  difference: number | null;
}

export interface ImpactRecord {
  kind: 'impact';
  metric?: string;
  early?: number;
  /** Kinds that were to be denied, but that no player chose, so that denying them would test nothing. */
  unused: string[];
}
