import type { Task } from '../agents/training/tasks.ts';
import { InputError } from '../input/problems.ts';
import type { Variant } from '../input/variants.ts';
import { type Batch, type BatchResult, type GameLine, halted, type Job, type JobResult } from './batch.ts';
import { failureOf } from './failure.ts';
import { BEATS, createHeartbeat, GAME, type Heartbeat, JOB, LOADING, VARIANT } from './heartbeat.ts';
import { type MeasureReader, readerOf } from './measures.ts';
import { cacheFor, LoadFailure } from './variant-cache.ts';
import type { VariantPlayer } from './variant-player.ts';

/** Bounds the size of a batch's result when it lists its games. */
const MOST_LINES = 5000;

/** Says when a batch's time is up. Reading the clock costs a twentieth of a quick game, so it is read in strides. */
class Timer {
  private readonly start = performance.now();
  private readonly millis: number;
  private lastRead = this.start;
  private stride = 1;
  private untilRead = 1;

  constructor(millis: number) {
    this.millis = millis;
  }

  /** Call before games that may be much slower than the last. */
  shortenStride(): void {
    this.stride = 1;
    this.untilRead = 1;
  }

  isUpAfterGame(): boolean {
    if (--this.untilRead > 0) return false;
    const now = performance.now();
    this.stride = now - this.lastRead < 0.2 ? Math.min(2 * this.stride, 64) : 1;
    this.untilRead = this.stride;
    this.lastRead = now;
    return now - this.start >= this.millis;
  }

  elapsed(): number {
    return performance.now() - this.start;
  }
}

/** The one function that plays games, on a thread of this machine or of another. It always finishes at least one. */
export async function playBatch(batch: Batch, heartbeat: Heartbeat = createHeartbeat()): Promise<BatchResult> {
  const cache = cacheFor(batch);
  const timer = new Timer(batch.millis);
  const jobResults: JobResult[] = [];
  let linesLeft = batch.listGames ? MOST_LINES : Infinity;
  try {
    for (const [index, job] of batch.jobs.entries()) {
      heartbeat[GAME] = LOADING;
      heartbeat[BEATS]++;
      if (job.task !== undefined) {
        jobResults.push({ to: job.to, tallies: [], task: await doTask(job.task, job.variants[0], batch, heartbeat) });
        continue;
      }
      const players = await cache.playersFor(job.variants);
      const to = Math.min(job.to, job.from + Math.ceil(linesLeft / players.length));
      heartbeat[JOB] = index;
      const jobResult = playJob({ ...job, to }, players, timer, heartbeat, batch.listGames);
      jobResults.push(jobResult);
      linesLeft -= (jobResult.to - job.from) * players.length;
      if (jobResult.to < job.to || linesLeft <= 0 || timer.elapsed() >= batch.millis) break;
    }
  } catch (thrown) {
    if (thrown instanceof LoadFailure) return halted({ kind: 'fault', message: thrown.message });
    if (thrown instanceof InputError) return halted({ kind: 'input', message: thrown.message });
    throw thrown;
  }
  return { jobResults, millis: timer.elapsed() };
}

async function doTask(task: Task, variant: Variant, batch: Batch, heartbeat: Heartbeat) {
  const { runTask } = await import('../agents/training/tasks.ts');
  const setting = await cacheFor(batch).settingFor(variant);
  heartbeat[GAME] = task.from;
  return runTask(task, {
    ...setting,
    onStep: () => void heartbeat[BEATS]++,
    describe(thrown) {
      const { message, at } = failureOf(0, thrown, batch.folder);
      return at === undefined ? message : `${message} (at ${at})`;
    },
  });
}

function playJob(
  job: Job,
  players: VariantPlayer[],
  timer: Timer,
  heartbeat: Heartbeat,
  listGames: boolean,
): JobResult {
  const { measures = [], detailed = players.length } = job;
  for (const [index, player] of players.entries()) player.clear(heartbeat, index < detailed ? job : undefined);
  const readers = measures.map((measure) => players.map((player) => readerOf(measure, player)));
  const { groups = 0 } = job;
  for (const ofMeasure of readers.slice()) {
    for (let group = 0; group < groups; group++) {
      readers.push(ofMeasure.map((reader) => within(reader, () => game % groups === group)));
    }
  }
  const lines = listGames ? players.map((): GameLine[] => []) : undefined;

  timer.shortenStride();
  let game = job.from;
  do {
    heartbeat[GAME] = game;
    for (let variant = 0; variant < players.length; variant++) {
      heartbeat[VARIANT] = variant;
      heartbeat[BEATS]++;
      players[variant].play(game);
      lines?.[variant].push(players[variant].line());
    }
    for (let measure = 0; measure < readers.length; measure++) addMeasure(measure, readers[measure], players);
  } while (++game < job.to && !timer.isUpAfterGame());
  const tallies = players.map((player) => player.tally.pack());
  return { to: game, tallies, lines: lines?.map((own) => JSON.stringify(own)) };
}

/** The same measure, over only those games in which `counts` holds. */
function within({ value, weight }: MeasureReader, counts: () => boolean): MeasureReader {
  return weight === undefined
    ? { value: () => (counts() ? value() : NaN) }
    : { value, weight: () => (counts() ? weight() : 0) };
}

function addMeasure(measure: number, readers: MeasureReader[], players: VariantPlayer[]): void {
  for (let variant = 0; variant < players.length; variant++) {
    players[variant].tally.measureAt(measure).add(readers[variant], readers[0]);
  }
}
