import type { Results } from '../findings/results.ts';
import type { Chart } from '../report/charts/chart.ts';
import type { StudyView } from '../report/content.ts';
import { playEnough, widestWinRate } from './common/precision.ts';
import { type CompareStudy, compareReader } from './compare/keys.ts';
import type { CompareRecord } from './compare/record.ts';
import { compareCharts, compareView } from './compare/view.ts';
import { matchupsCharts } from './matchups/charts.ts';
import { type MatchupsStudy, matchupsReader } from './matchups/keys.ts';
import type { MatchupsRecord } from './matchups/record.ts';
import { matchupsView } from './matchups/view.ts';
import { priceCharts } from './price/charts.ts';
import { type PriceStudy, priceReader } from './price/keys.ts';
import type { PriceRecord } from './price/record.ts';
import { priceView } from './price/view.ts';
import { type SensitivityStudy, sensitivityReader } from './sensitivity/keys.ts';
import type { SensitivityRecord } from './sensitivity/record.ts';
import { sensitivityCharts, sensitivityView } from './sensitivity/view.ts';
import type { Findings, Scope, StudyReader } from './study.ts';
import { sweepCharts } from './sweep/charts.ts';
import { type SweepStudy, sweepReader } from './sweep/keys.ts';
import type { SweepRecord } from './sweep/record.ts';
import { sweepView } from './sweep/view.ts';
import { tuneCharts } from './tune/charts.ts';
import { type TuneStudy, tuneReader } from './tune/keys.ts';
import type { TuneRecord } from './tune/record.ts';
import { tuneView } from './tune/view.ts';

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

/** What a study found beyond its tables: plain data, and all that its report needs. */
export type StudyRecord = CompareRecord | SweepRecord | TuneRecord | MatchupsRecord | SensitivityRecord | PriceRecord;

/** Each study is loaded only when asked for, so that a plain run starts at once. */
export async function runStudy(scope: Scope): Promise<Findings> {
  const { study, base } = scope.experiment;
  switch (study?.kind) {
    case 'compare':
      return (await import('./compare/index.ts')).compare(study, scope);
    case 'sweep':
      return (await import('./sweep/index.ts')).sweep(study, scope);
    case 'price':
      return (await import('./price/index.ts')).price(study, scope);
    case 'tune':
      return (await import('./tune/index.ts')).tune(study, scope);
    case 'matchups':
      return (await import('./matchups/index.ts')).matchups(study, scope);
    case 'sensitivity':
      return (await import('./sensitivity/index.ts')).sensitivity(study, scope);
    default:
      await playEnough(scope, [{ variants: [base] }], widestWinRate);
      return {};
  }
}

/** `undefined` for a plain run, and for one that was cut short. */
export function studyView(results: Results): StudyView | undefined {
  const { study } = results.run;
  switch (study?.kind) {
    case 'compare':
      return compareView(study, results);
    case 'sweep':
      return sweepView(study, results);
    case 'price':
      return priceView(study);
    case 'tune':
      return results.tuning && tuneView(study, results.tuning[0]);
    case 'matchups':
      return matchupsView(study, results);
    case 'sensitivity':
      return sensitivityView(study);
    default:
      return undefined;
  }
}

/** The study's own charts, its main one first. */
export function studyCharts(results: Results): Chart[] {
  const { study } = results.run;
  switch (study?.kind) {
    case 'compare':
      return compareCharts(study);
    case 'sweep':
      return sweepCharts(study);
    case 'price':
      return priceCharts(study);
    case 'tune':
      return (results.tuning ?? []).flatMap((row) => tuneCharts(study, row));
    case 'matchups':
      return matchupsCharts(study, results);
    case 'sensitivity':
      return sensitivityCharts(study);
    default:
      return [];
  }
}
