import type { Assumption } from '../engine/game.ts';
import type { Origin, Scalar, TableParam } from '../engine/params.ts';
import type { Expectation, Experiment, RulesStamp } from '../input/experiment.ts';
import type { Variant } from '../input/variants.ts';
import type { GameFailure } from '../play/failure.ts';
import type { Highlights } from './highlights.ts';
import type { Figure, MetricTables, Tables } from './rows.ts';

export const FORMAT = 2;

/** All that a run found: its rows, and the record that is stored as `run.json`. A study adds tables of its own. */
export interface Results extends Tables {
  run: RunRecord;
  /** The whole results of each time that the question was asked again, such as with other agents. */
  repeats?: (Results & Repeated)[];
  /** Only in stored results, and only if the run made a report. */
  highlights?: Highlights;
  /** Makes every row of `metrics` and `distributions`, a variant at a time, if some variants are brief. Never stored. */
  allMetrics?(): Iterable<MetricTables>;
}

export interface Repeated {
  /** The key of the study that asked again. */
  by: string;
  name: string;
  /** Who played its base variant. */
  agent: string;
  /** Its own folder, from that of the results which hold it. */
  folder: string;
}

/** Plain data with no absolute path and no time of day, so that a repeated run writes the same bytes. */
export interface RunRecord {
  format: typeof FORMAT;
  /** The tool's version. */
  version: string;
  /** False when the run was interrupted or stopped by a fault: the figures then cover only the games finished. */
  complete: boolean;
  experiment: Experiment;
  rules: RulesStamp;
  /** The way from the results folder to the experiment's, when the rules include files of the user's. */
  folder?: string;
  /** The command that repeats the run, when one started it. */
  command?: string;
  /** By `Variant.game`. */
  games: Record<string, GameRecord>;
  /** Every variant played, in the order of the tables. */
  variants: VariantRecord[];
  /** Missing in a plain run, and in one that was cut short. With a `sample`, the report describes only those variants. */
  study?: { kind: string; sample?: string[] };
  /** Each test of `expect`, in each variant. */
  expectations?: ExpectationRecord[];
  /** What the run claims, to set beside what another run does. */
  conclusions?: Conclusion[];
  /** What changes how the figures should be read, in plain sentences. */
  warnings: string[];
  /** The first few games that threw. */
  failures: Failure[];
  /** Of results.json, so that a report is never made from a damaged one, or from another run's. */
  checksum?: string;
  /** The files that the run wrote beside run.json. Only these are replaced by a later run. */
  files?: string[];
}

export interface ExpectationRecord extends Expectation, Figure {
  variant: string;
  /** `doubtful` passes, but its interval reaches outside. */
  status: 'met' | 'doubtful' | 'unmet';
}

/** Something that a run claims, named alike whichever agents play. */
export interface Conclusion extends Figure {
  name: string;
  isRate: boolean;
  /** It is one variant's figure less another's. */
  isDifference?: boolean;
  /** For prose about a difference: what was changed, and what it was measured by. */
  cause?: string;
  effect?: string;
  /** A word such as `higher`, or `undecided`. Without one, the figure itself is the claim. */
  verdict?: string;
}

export interface GameRecord {
  name: string;
  description?: string;
  /** What each metric counts, by name. */
  metrics: Record<string, string>;
  assumptions: readonly Assumption[];
  params: ParamRecord[];
}

/** A parameter as its game declares it. A table has `columns` and `rows` in place of a default. */
export interface ParamRecord {
  path: string;
  doc?: string;
  origin?: Origin;
  default?: Scalar | string[];
  /** Each column's path is its bare name. */
  columns?: ParamRecord[];
  rows?: Record<string, Record<string, Scalar>>;
  /** By row and column, for the cells whose origin is not their column's. */
  origins?: TableParam['origins'];
}

/** Its `params` are all that differs from the game's defaults, the patch included. */
export interface VariantRecord extends Variant {
  sides: { name: string; spoiler: boolean }[];
  /** The numbers of the games played, each range up to but not including its end. */
  played: [from: number, to: number][];
  /** Games that ended in a win, and the winners in them all: more winners than games means teams. */
  gamesWon: number;
  winners: number;
  /** False for a step in a study's search, of which only wins and endings are counted. */
  detailed: boolean;
  /** It is one of very many. The results hold only its metrics for a whole game, and the CSV files hold the rest. */
  isBrief?: boolean;
  /** The numbers of the games with the fewest and the most steps. */
  shortest?: number;
  longest?: number;
}

/** The results without the steps of a study's search, which a reader has no use for one by one. */
export function featured(results: Results): Results {
  const { sample } = results.run.study ?? {};
  const variants = results.run.variants.filter(
    ({ name, detailed, isBrief }) => detailed && !isBrief && (sample?.includes(name) ?? true),
  );
  if (variants.length === results.run.variants.length) return results;
  const names = new Set(variants.map((variant) => variant.name));
  const isFeatured = (row: { variant: string }) => names.has(row.variant);
  return {
    ...results,
    winRates: results.winRates.filter(isFeatured),
    endings: results.endings.filter(isFeatured),
    actions: results.actions.filter(isFeatured),
    metrics: results.metrics.filter(isFeatured),
    distributions: results.distributions.filter(isFeatured),
    byRound: results.byRound?.filter(isFeatured),
    pointsByRound: results.pointsByRound?.filter(isFeatured),
    leaders: results.leaders?.filter(isFeatured),
    run: { ...results.run, variants },
  };
}

/** The same results with the rows of their brief variants, which may take gigabytes. */
export function withAllRows<Whole extends Results>(whole: Whole): Whole {
  const { allMetrics, ...results } = whole;
  const all = allMetrics && [...allMetrics()];
  return {
    ...results,
    ...(all && { metrics: all.flatMap((one) => one.metrics), distributions: all.flatMap((one) => one.distributions) }),
    ...(whole.repeats && { repeats: whole.repeats.map(withAllRows) }),
  } as Whole;
}

export interface Failure extends GameFailure {
  variant: string;
}

/** Puts base and patch together only when they are asked for, since many variants may share a very large base. */
export function variantRecord(record: VariantRecord): VariantRecord {
  const { params, patch } = record;
  if (patch === undefined) return record;
  return Object.defineProperty({ ...record }, 'params', { enumerable: true, get: () => ({ ...params, ...patch }) });
}

/** Whether there is anything to report. A study may have an answer with no game of its own. */
export function hasFigures({ winRates, run }: Results): boolean {
  return winRates.length > 0 || run.study !== undefined;
}
