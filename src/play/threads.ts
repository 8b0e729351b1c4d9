import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { type Batch, type BatchResult, halted, type WorkerPool } from './batch.ts';
import { BEATS, createHeartbeat, GAME, type Heartbeat, JOB, LOADING, VARIANT } from './heartbeat.ts';

const MEMORY_PER_THREAD_MB = 2048;
/** Left alone, the room for new objects keeps growing through a long run, and buys no speed. */
const NURSERY_MB = 24;
const LONGEST_WATCH_MILLIS = 250;
/** Compiling a game's files takes seconds on a busy machine, however quick its games are. */
const LEAST_LOADING_SECONDS = 30;

const isSource = import.meta.url.endsWith('.ts');

/** Unbuilt source, as in the tests, needs tsx, which on Node 20 does not register itself in a thread. */
function sourceLoader(): string[] {
  const api = import.meta.resolve('tsx/esm/api');
  return ['--import', `data:text/javascript,${encodeURIComponent(`(await import("${api}")).register()`)}`];
}

/** `worker` is a path from this folder, without its ending. */
export function createPool<Task, Result>(worker: string, threads: number): Piscina<Task, Result> {
  const pool = new Piscina<Task, Result>({
    filename: new URL(`${worker}.${isSource ? 'ts' : 'js'}`, import.meta.url).href,
    // The host's own flags, such as --input-type, can stop a thread from starting.
    execArgv: isSource ? sourceLoader() : [],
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

  constructor(threads = availableParallelism()) {
    this.capacity = threads;
    this.pool = createPool('./worker', threads);
  }

  async play(batch: Batch): Promise<BatchResult> {
    const heartbeat = createHeartbeat();
    const hang = new AbortController();
    const watch = watchHeartbeat(heartbeat, batch.gameTimeout, () => hang.abort());
    try {
      return await this.pool.run({ batch, heartbeat }, { signal: hang.signal });
    } catch (thrown) {
      if (heartbeat[BEATS] === 0 || heartbeat[GAME] === LOADING) {
        const cause = hang.signal.aborted ? 'hung' : causeOfDeath(thrown);
        return halted({ kind: 'fault', message: `While loading the rules, a thread ${cause}.` });
      }
      const cause = hang.signal.aborted ? `hung for ${batch.gameTimeout} s (gameTimeout)` : causeOfDeath(thrown);
      const game = { variant: batch.jobs[heartbeat[JOB]].variants[heartbeat[VARIANT]].name, number: heartbeat[GAME] };
      const message = `Game ${game.number} of "${game.variant}" ${cause}.`;
      return halted({ kind: 'fault', message, game });
    } finally {
      clearInterval(watch);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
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
  const { code, message } = thrown as NodeJS.ErrnoException;
  if (code === 'ERR_WORKER_OUT_OF_MEMORY') return `ran out of memory (${MEMORY_PER_THREAD_MB} MB)`;
  return `died: ${message ?? String(thrown)}`;
}
