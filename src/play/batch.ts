import type { Task, TaskResult } from '../agents/training/tasks.ts';
import type { GameResult } from '../engine/outcome.ts';
import type { RulesStamp } from '../input/experiment.ts';
import type { Measure } from '../input/measures.ts';
import type { Variant } from '../input/variants.ts';
import type { EventRow } from './event-log.ts';
import type { Halt } from './failure.ts';
import type { PackedTally } from './tally.ts';

/** Node's arithmetic can differ between major versions, so one run's games are all played on one. */
export const NODE_MAJOR = process.versions.node.split('.')[0];

/** Games for a study: every variant plays each game number from `from` up to but not including `to`. */
export interface Job {
  /** More than one only when they are to be paired with the first, game by game. */
  variants: readonly Variant[];
  from: number;
  to: number;
  measures?: readonly Measure[];
  /** How many of the variants, from the first, have their metrics and actions counted. Default: all. */
  detailed?: number;
  /** After the measures comes each of them again, this many times: over the games with each remainder by this number. */
  groups?: number;
  /** A piece of training, to do whole in place of games. Its rules are those of the one variant. */
  task?: Task;
  /** Whether those variants are also followed round by round. */
  rounds?: boolean;
  /** Counts, in those variants, who had each subject of a metric and how the game ended; and who had it by round `early`. */
  holders?: { metric: string; early?: number };
}

/** What every batch of a run shares. */
export interface Conditions {
  /** The folder that the variants' paths start from. */
  folder: string;
  rules: RulesStamp;
  seed: string;
  maxSteps: number;
  /** In seconds. */
  gameTimeout: number;
  /** Whether to bring back a line for each game. */
  listGames: boolean;
}

/** A worker plays the jobs in order until its time is up, and what it leaves is handed out again. Plain JSON. */
export interface Batch extends Conditions {
  jobs: Job[];
  millis: number;
}

export type GameLine = [
  result: GameResult,
  winners: string,
  reason: string,
  length: number,
  events: EventRow[],
  ...totals: number[],
];

/** The games finished of one job, from its first up to but not including `to`. Lists are by variant. */
export interface JobResult {
  to: number;
  tallies: PackedTally[];
  /** Each is a list of `GameLine` as JSON, so that the main thread can save it without reading it. */
  lines?: string[];
  task?: TaskResult;
}

/** Plain JSON. */
export interface BatchResult {
  /** For the first few jobs of the batch, or all. */
  jobResults: JobResult[];
  /** Time spent playing. */
  millis: number;
  /** Why the run cannot go on. */
  halt?: Halt;
}

export function halted(halt: Halt): BatchResult {
  return { jobResults: [], millis: 0, halt };
}

/** Plays batches somewhere: on threads, or through a queue. */
export interface WorkerPool {
  /** How many batches to keep in hand. It may change while a run goes on. */
  readonly capacity: number;
  /** Settles once for each batch. After `close` it need not settle at all. */
  play(batch: Batch): Promise<BatchResult>;
  close(): Promise<void>;
}
