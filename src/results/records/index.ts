import type { CompareRecord } from './compare.ts';
import type { MatchupsRecord } from './matchups.ts';
import type { PriceRecord } from './price.ts';
import type { SensitivityRecord } from './sensitivity.ts';
import type { SweepRecord } from './sweep.ts';
import type { TuneRecord } from './tune.ts';

/** What a study found beyond its tables: plain data, and all that its report needs. */
export type StudyRecord = CompareRecord | SweepRecord | TuneRecord | MatchupsRecord | SensitivityRecord | PriceRecord;
