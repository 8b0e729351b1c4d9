import { QueueKeys } from 'bullmq';
import type { Redis } from 'ioredis';
import { version } from '../../version.ts';
import { type Batch, type BatchResult, type Conditions, NODE_MAJOR } from '../batch.ts';

/** Every key starts with this. Each run has a BullMQ queue named by its id, and keeps its other keys beside it. */
export const PREFIX = 'evenkeel';
const RUNS = `${PREFIX}:runs`;
/** A run that has not renewed its entry for this long is taken for dead, and cleared away. */
const ALIVE_MILLIS = 15_000;

export const SOFTWARE = `evenkeel ${version} on Node ${NODE_MAJOR}`;

/** What a run tells workers, so that each can decide whether it may play. */
export interface RunInfo {
  name: string;
  /** The versions of evenkeel and Node. Only where they match can the rest be understood. */
  software: string;
  /** Its `folder` is a path from where the run was started. */
  conditions: Conditions;
}

/** The data of a BullMQ job. */
/** The seed is among them because each setting of `across` has its own. */
export type BatchData = Pick<Batch, 'seed' | 'jobs' | 'millis'>;

/** A worker's sign of life. One that leaves, or refuses to play, offers no threads. */
export interface WorkerStatus {
  worker: string;
  threads: number;
  refusal?: string;
}

export type Reply = WorkerStatus | { batch: string; result: BatchResult };

const aliveKey = (run: string) => `${PREFIX}:${run}:alive`;
const repliesKey = (run: string) => `${PREFIX}:${run}:replies`;

const REPLY_IF_ALIVE = `if redis.call('exists', KEYS[1]) == 1 then redis.call('rpush', KEYS[2], ARGV[1]) end`;

/**
 * In one step, so that a run that was only asleep wakes to a whole queue or to none. Hosted Redis often forbids
 * searching for keys, so the batches are found from the queue's lists, and the other keys are named.
 */
const CLEAR_IF_DEAD = `
  if redis.call('exists', KEYS[1]) == 1 then return end
  for _, list in ipairs({ 'wait', 'active', 'paused' }) do
    for _, id in ipairs(redis.call('lrange', ARGV[2] .. list, 0, -1)) do
      redis.call('del', ARGV[2] .. id, ARGV[2] .. id .. ':lock')
    end
  end
  for at = 3, #KEYS do redis.call('del', KEYS[at]) end
  redis.call('hdel', KEYS[2], ARGV[1])`;

/**
 * Where runs and workers find each other. Results come back through it too, since BullMQ would keep each in its log of
 * events long after it was read.
 */
export class RunRegistry {
  private readonly redis: Redis;

  constructor(redis: Redis) {
    this.redis = redis;
  }

  /** Registers a run, or renews its entry. */
  async register(run: string, info: RunInfo): Promise<void> {
    await Promise.all([
      this.redis.set(aliveKey(run), '', 'PX', ALIVE_MILLIS),
      this.redis.hset(RUNS, run, JSON.stringify(info)),
    ]);
  }

  async remove(run: string): Promise<void> {
    await this.redis.del(aliveKey(run));
    await this.clearIfDead(run);
  }

  /** The ids of the living runs. The dead are cleared away. */
  async runs(): Promise<string[]> {
    const posted = await this.redis.hkeys(RUNS);
    const signs = posted.length === 0 ? [] : await this.redis.mget(posted.map(aliveKey));
    await Promise.all(posted.filter((_, at) => signs[at] === null).map((run) => this.clearIfDead(run)));
    return posted.filter((_, at) => signs[at] !== null);
  }

  async info(run: string): Promise<RunInfo | undefined> {
    const text = await this.redis.hget(RUNS, run);
    return text === null ? undefined : JSON.parse(text);
  }

  async clearIfDead(run: string): Promise<void> {
    const keys = [aliveKey(run), RUNS, repliesKey(run), ...Object.values(new QueueKeys(PREFIX).getKeys(run))];
    await this.redis.eval(CLEAR_IF_DEAD, keys.length, ...keys, run, `${PREFIX}:${run}:`);
  }

  async reply(run: string, reply: Reply): Promise<void> {
    await this.redis.eval(REPLY_IF_ALIVE, 2, aliveKey(run), repliesKey(run), JSON.stringify(reply));
  }

  /** Waits for up to a second, during which the connection can do nothing else. */
  async nextReply(run: string): Promise<Reply | undefined> {
    const popped = await this.redis.blpop(repliesKey(run), 1);
    return popped === null ? undefined : JSON.parse(popped[1]);
  }
}
