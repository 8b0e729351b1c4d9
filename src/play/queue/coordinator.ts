import { randomUUID } from 'node:crypto';
import { relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { type Batch, type BatchResult, type Conditions, halted, type WorkerPool } from '../batch.ts';
import { type Address, causeOf } from './address.ts';
import { Board, type Notice, type Order, PREFIX, SOFTWARE } from './board.ts';
import { connect, unusable } from './connection.ts';
import { Roster } from './roster.ts';

/** In seconds. A run that has begun waits longer, since a machine may be restarting. */
const PATIENCE = { beforeSaying: 3, atStart: 15, midRun: 60 };
/** BullMQ ignores an order that it still holds, so sending one again matters only if Redis has lost it. */
const SEND_AGAIN_SECONDS = 5;
/** The half that waits in Redis spares a worker the trip to this machine and back. */
const ORDERS_PER_THREAD = 1.5;
const EVENTS_KEPT = 100;
const RETRY_MILLIS = 250;
const LONGEST_GOODBYE_MILLIS = 2000;

export interface CoordinatorOptions {
  /** The experiment's, for the workers' logs. */
  name: string;
  conditions: Conditions;
  note: (note: string) => void;
  patience?: typeof PATIENCE;
}

interface Pending {
  order: Order;
  settle: (result: BatchResult) => void;
  /** Seconds since it was last sent. */
  age: number;
}

/** Plays a run's batches on other machines. A batch may be played any number of times: the first result settles it. */
export class Coordinator implements WorkerPool {
  private readonly run = randomUUID();
  private readonly address: Address;
  private readonly options: CoordinatorOptions;
  private readonly connections: Redis[];
  private readonly board: Board;
  private readonly queue: Queue<Order>;
  private readonly roster: Roster;
  private readonly pending = new Map<string, Pending>();
  private ordersMade = 0;
  private timer: NodeJS.Timeout | undefined;
  /** Seconds are counted, and not read off a clock, so that a laptop's sleep is not taken for a failure. */
  private secondsStuck = 0;
  private hasBegun = false;
  private isRenewing = false;
  private isClosed = false;
  private redisTrouble: string | undefined;
  private failure: BatchResult | undefined;

  static async open(address: Address, options: CoordinatorOptions): Promise<Coordinator> {
    const sender = await connect(address);
    const listener = await connect(address).catch((error) => {
      sender.disconnect();
      throw error;
    });
    const coordinator = new Coordinator(address, options, [sender, listener]);
    try {
      await coordinator.start(new Board(listener));
      return coordinator;
    } catch (error) {
      await coordinator.close();
      throw unusable(error, address);
    }
  }

  private constructor(address: Address, options: CoordinatorOptions, connections: Redis[]) {
    this.address = address;
    this.options = options;
    this.connections = connections;
    this.board = new Board(connections[0]);
    this.roster = new Roster(options.note);
    this.queue = new Queue(this.run, {
      connection: connections[0],
      prefix: PREFIX,
      streams: { events: { maxLen: EVENTS_KEPT } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    // Whatever ails the connection fails the next renewal too, which is where it is reported.
    this.queue.on('error', () => {});
  }

  get capacity(): number {
    return Math.max(1, Math.ceil(this.roster.threads * ORDERS_PER_THREAD));
  }

  play({ jobs, millis }: Batch): Promise<BatchResult> {
    if (this.failure !== undefined) return Promise.resolve(this.failure);
    return new Promise((settle) => {
      const id = `batch-${this.ordersMade++}`;
      const pending = { order: { jobs, millis }, settle, age: 0 };
      this.pending.set(id, pending);
      this.send(id, pending).catch(() => {
        pending.age = SEND_AGAIN_SECONDS;
      });
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    // If Redis is out of reach, the notice lapses, and whoever next reads the board clears it away.
    const withdrawn = this.queue.close().then(() => this.board.withdraw(this.run));
    await Promise.race([withdrawn.catch(() => {}), sleep(LONGEST_GOODBYE_MILLIS, undefined, { ref: false })]);
    for (const connection of this.connections) connection.disconnect();
  }

  private async start(inbox: Board): Promise<void> {
    await this.board.post(this.run, this.notice());
    await this.board.runs();
    await this.queue.waitUntilReady();
    this.timer = setInterval(() => this.passSecond(), 1000);
    void this.listen(inbox);
  }

  private notice(): Notice {
    const { name, conditions } = this.options;
    const folder = relative(process.cwd(), conditions.folder).split(sep).join('/');
    return { name, software: SOFTWARE, conditions: { ...conditions, folder } };
  }

  private async send(id: string, pending: Pending): Promise<void> {
    await this.queue.add('batch', pending.order, { jobId: id });
    pending.age = 0;
  }

  private async listen(inbox: Board): Promise<void> {
    while (!this.isClosed) {
      const reply = await inbox.nextReply(this.run).catch(() => sleep(RETRY_MILLIS, undefined, { ref: false }));
      if (reply === undefined || this.isClosed) continue;
      if ('worker' in reply) this.roster.hear(reply);
      else {
        this.hasBegun = true;
        this.pending.get(reply.order)?.settle(reply.result);
        this.pending.delete(reply.order);
      }
    }
  }

  private passSecond(): void {
    for (const pending of this.pending.values()) pending.age++;
    if (this.redisTrouble === undefined) this.roster.passSecond();
    if (!this.isRenewing) void this.renew();

    const { beforeSaying, atStart, midRun } = this.options.patience ?? PATIENCE;
    const obstacle = this.obstacle();
    this.secondsStuck = obstacle === undefined ? 0 : this.secondsStuck + 1;
    const limit = this.hasBegun ? midRun : atStart;
    if (this.secondsStuck === beforeSaying) this.options.note(`${obstacle} Waiting up to ${limit} s.`);
    if (this.secondsStuck >= limit) this.fail([obstacle, ...this.roster.refusals].join(' '));
  }

  /** Puts back all that a restart of Redis may have lost. */
  private async renew(): Promise<void> {
    this.isRenewing = true;
    try {
      const overdue = [...this.pending].filter(([, { age }]) => age >= SEND_AGAIN_SECONDS);
      await Promise.all([this.board.post(this.run, this.notice()), ...overdue.map((order) => this.send(...order))]);
      if (this.redisTrouble !== undefined) this.options.note(`Redis at ${this.address.shown} is back.`);
      this.redisTrouble = undefined;
    } catch (error) {
      const isConnected = this.connections[0].status === 'ready';
      this.redisTrouble = isConnected ? causeOf(error, this.address) : 'the connection was lost';
    } finally {
      this.isRenewing = false;
    }
  }

  private obstacle(): string | undefined {
    const { shown } = this.address;
    if (this.redisTrouble !== undefined) return `Redis at ${shown} has failed: ${this.redisTrouble}.`;
    if (this.roster.threads > 0) return undefined;
    if (this.roster.refusals.length > 0) return `No worker at ${shown} will play this run.`;
    return `No worker is listening at ${shown}. Start one with "evenkeel worker --queue ${shown}".`;
  }

  private fail(message: string): void {
    this.failure = halted({ kind: 'fault', message });
    for (const { settle } of this.pending.values()) settle(this.failure);
    this.pending.clear();
  }
}
