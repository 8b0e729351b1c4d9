import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { MEGABYTE } from '../input/text-file.ts';
import { type Batch, type BatchResult, halted, type WorkerPool } from './batch.ts';
import { moduleUrl, nodeFlags } from './child.ts';
import { faultIn, type Position, usersLine, usersLineOnThread } from './failure.ts';
import { BEATS, BUFFERS, createHeartbeat, GAME, type Heartbeat, JOB, LOADING, THREAD, VARIANT } from './heartbeat.ts';

const MEMORY_PER_THREAD_MB = 2048;
const OUT_OF_MEMORY = `ran out of memory (${MEMORY_PER_THREAD_MB} MB)`;
/** Typed arrays that a thread has finished with, and has yet to clear away. */
const GARBAGE_PER_THREAD_MB = 64;
const TRACE_MILLIS = 25;
/** Left alone, the room for new objects keeps growing through a long run, and buys no speed. */
const NURSERY_MB = 24;
const LONGEST_WATCH_MILLIS = 250;
/** Compiling a game's files takes seconds on a busy machine, however quick its games are. */
const LEAST_LOADING_SECONDS = 30;

/** `worker` is a path from this folder, without its ending. */
export function createPool<Task, Result>(worker: string, threads: number): Piscina<Task, Result> {
  const pool = new Piscina<Task, Result>({
    filename: moduleUrl(worker, import.meta.url),
    execArgv: nodeFlags(),
    minThreads: threads,
    maxThreads: threads,
    atomics: 'disabled',
    recordTiming: false,
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_PER_THREAD_MB, maxYoungGenerationSizeMb: NURSERY_MB },
  });
  // An idle thread that dies is replaced; a busy one fails its task, which is where it is reported.
  pool.on('error', () => {});
  return pool;
}

/** Plays batches on this machine's cores. A game that hangs, or kills its thread, comes back as a halt. */
export class Threads implements WorkerPool {
  readonly capacity: number;
  private readonly pool: Piscina<{ batch: Batch; heartbeat: Heartbeat }, BatchResult>;
  /** By thread. Node's limit on a thread's memory leaves out typed arrays. */
  private readonly buffers = new Map<number, number>();
  private readonly mostBytes: number;

  /** `ownsProcess` says that nothing else here needs much memory, so that the games can be held to a limit on all of it. */
  constructor(threads = availableParallelism(), ownsProcess = false) {
    this.capacity = threads;
    this.pool = createPool('./worker', threads);
    this.mostBytes = ownsProcess ? (threads + 1) * MEMORY_PER_THREAD_MB * MEGABYTE : Infinity;
  }

  /** `onSlow` is told of each step that takes long, and is called with nothing once play moves on. */
  async play(batch: Batch, onSlow?: (position?: Position) => void): Promise<BatchResult> {
    const heartbeat = createHeartbeat();
    const stop = new AbortController();
    const stopAs = (cause: string) => stop.abort(faultIn(positionIn(batch, heartbeat), cause));
    const watches = [
      watchHeartbeat(heartbeat, batch.gameTimeout, () => {
        stopAs(heartbeat[GAME] === LOADING ? 'hung' : `hung for ${batch.gameTimeout} s (gameTimeout)`);
      }),
      // For typed arrays that pile up within one batch.
      setInterval(() => this.isOverfull() && stopAs(OUT_OF_MEMORY), LONGEST_WATCH_MILLIS),
      onSlow && traceSlowSteps(batch, heartbeat, onSlow),
    ];
    try {
      const result = await this.pool.run({ batch, heartbeat }, { signal: stop.signal });
      if (!this.isLeaking(heartbeat)) return result;
      return halted(
        faultIn({ game: gameIn(batch, heartbeat) }, `${OUT_OF_MEMORY}: typed arrays pile up from game to game`),
      );
    } catch (thrown) {
      if (stop.signal.aborted) return halted(stop.signal.reason);
      const at = usersLine((thrown as Error | undefined)?.stack ?? '', batch.folder);
      return halted(faultIn({ game: gameIn(batch, heartbeat), at }, causeOfDeath(thrown)));
    } finally {
      for (const watch of watches) clearInterval(watch);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private isOverfull(): boolean {
    return process.memoryUsage.rss() > this.mostBytes;
  }

  /** All threads count together, so that more workers do not hide a leak. */
  private isLeaking(heartbeat: Heartbeat): boolean {
    this.buffers.set(heartbeat[THREAD], heartbeat[BUFFERS]);
    const grown = this.pool.threads.reduce((sum, { threadId }) => sum + (this.buffers.get(threadId) ?? 0), 0);
    return grown > (MEMORY_PER_THREAD_MB + this.capacity * GARBAGE_PER_THREAD_MB) * MEGABYTE;
  }
}

function gameIn({ jobs }: Batch, heartbeat: Heartbeat): Position['game'] {
  if (heartbeat[BEATS] === 0 || heartbeat[GAME] === LOADING) return undefined;
  return { variant: jobs[heartbeat[JOB]].variants[heartbeat[VARIANT]].name, number: heartbeat[GAME] };
}

function positionIn(batch: Batch, heartbeat: Heartbeat): Position {
  return { game: gameIn(batch, heartbeat), at: usersLineOnThread(heartbeat[THREAD], batch.folder) };
}

function traceSlowSteps(batch: Batch, heartbeat: Heartbeat, onSlow: (position?: Position) => void): NodeJS.Timeout {
  let beats = 0;
  let still = 0;
  return setInterval(() => {
    if (heartbeat[BEATS] !== beats && still > 0) onSlow();
    still = heartbeat[BEATS] === beats && beats > 0 ? still + 1 : 0;
    beats = heartbeat[BEATS];
    // The game comes first, since the process may not live to find the line.
    if (still === 1) onSlow({ game: gameIn(batch, heartbeat) });
    if (still === 2) onSlow(positionIn(batch, heartbeat));
  }, TRACE_MILLIS);
}

/** Counts looks rather than reading a clock, so that a laptop's sleep is not taken for a hang. */
export function watchHeartbeat(heartbeat: Heartbeat, seconds: number, onHang: () => void): NodeJS.Timeout {
  const interval = Math.min(LONGEST_WATCH_MILLIS, seconds * 250);
  let beats = 0;
  let still = 0;
  return setInterval(() => {
    still = heartbeat[BEATS] === beats && beats > 0 ? still + interval : 0;
    beats = heartbeat[BEATS];
    const allowed = heartbeat[GAME] === LOADING ? Math.max(seconds, LEAST_LOADING_SECONDS) : seconds;
    if (still >= allowed * 1000) onHang();
  }, interval);
}

export function causeOfDeath(thrown: unknown): string {
  const { code, message } = (thrown ?? {}) as NodeJS.ErrnoException;
  if (code === 'ERR_WORKER_OUT_OF_MEMORY') return OUT_OF_MEMORY;
  return `died: ${message ?? String(thrown)}`;
}
