import type { Redis } from 'ioredis';
import { version } from '../../version.ts';
import { type Batch, type BatchResult, type Conditions, NODE_MAJOR } from '../batch.ts';

/** Every key starts with this. Each run has a BullMQ queue named by its id, and keeps its other keys beside it. */
export const PREFIX = 'evenkeel';
const NOTICES = `${PREFIX}:runs`;
/** A run that has not renewed its notice for this long is taken for dead, and cleared away. */
const NOTICE_MILLIS = 15_000;

export const SOFTWARE = `evenkeel ${version} on Node ${NODE_MAJOR}`;

/** What a run tells workers, so that each can decide whether it may play. */
export interface Notice {
  name: string;
  /** The versions of evenkeel and Node. Only where they match can the rest be understood. */
  software: string;
  /** Its `folder` is a path from where the run was started. */
  conditions: Conditions;
}

/** The data of a BullMQ job. */
export type Order = Pick<Batch, 'jobs' | 'millis'>;

/** A worker's sign of life. One that leaves, or refuses to play, offers no threads. */
export interface Offer {
  worker: string;
  threads: number;
  refusal?: string;
}

export type Reply = Offer | { order: string; result: BatchResult };

const aliveKey = (run: string) => `${PREFIX}:${run}:alive`;
const repliesKey = (run: string) => `${PREFIX}:${run}:replies`;

const REPLY_IF_ALIVE = `if redis.call('exists', KEYS[1]) == 1 then redis.call('rpush', KEYS[2], ARGV[1]) end`;

/** In one step, so that a run that was only asleep wakes to a whole queue or to none. */
const CLEAR_IF_DEAD = `
  if redis.call('exists', KEYS[1]) == 1 then return end
  for _, key in ipairs(redis.call('keys', ARGV[2])) do redis.call('del', key) end
  redis.call('hdel', KEYS[2], ARGV[1])`;

/**
 * Where runs and workers find each other. Results come back through it too, since BullMQ would keep each in its log of
 * events long after it was read.
 */
export class Board {
  private readonly redis: Redis;

  constructor(redis: Redis) {
    this.redis = redis;
  }

  /** Puts up a notice, or renews it. */
  async post(run: string, notice: Notice): Promise<void> {
    await Promise.all([
      this.redis.set(aliveKey(run), '', 'PX', NOTICE_MILLIS),
      this.redis.hset(NOTICES, run, JSON.stringify(notice)),
    ]);
  }

  async withdraw(run: string): Promise<void> {
    await this.redis.del(aliveKey(run));
    await this.clearIfDead(run);
  }

  /** The ids of the living runs. The dead are cleared away. */
  async runs(): Promise<string[]> {
    const posted = await this.redis.hkeys(NOTICES);
    const signs = posted.length === 0 ? [] : await this.redis.mget(posted.map(aliveKey));
    await Promise.all(posted.filter((_, at) => signs[at] === null).map((run) => this.clearIfDead(run)));
    return posted.filter((_, at) => signs[at] !== null);
  }

  async notice(run: string): Promise<Notice | undefined> {
    const text = await this.redis.hget(NOTICES, run);
    return text === null ? undefined : JSON.parse(text);
  }

  async clearIfDead(run: string): Promise<void> {
    await this.redis.eval(CLEAR_IF_DEAD, 2, aliveKey(run), NOTICES, run, `${PREFIX}:${run}:*`);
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
