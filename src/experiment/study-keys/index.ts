import { type CompareStudy, compareReader } from './compare.ts';
import { type MatchupsStudy, matchupsReader } from './matchups.ts';
import { type PriceStudy, priceReader } from './price.ts';
import type { StudyReader } from './reader.ts';
import { type SensitivityStudy, sensitivityReader } from './sensitivity.ts';
import { type SweepStudy, sweepReader } from './sweep.ts';
import { type TuneStudy, tuneReader } from './tune.ts';

/** A question put to several variants. `kind` is the key that the user wrote. */
export type Study = CompareStudy | SweepStudy | TuneStudy | MatchupsStudy | SensitivityStudy | PriceStudy;

/** By the key that the user writes. */
export const studyReaders: Record<string, StudyReader<unknown, Study>> = {
  compare: compareReader,
  sweep: sweepReader,
  tune: tuneReader,
  matchups: matchupsReader,
  price: priceReader,
  sensitivity: sensitivityReader,
};
