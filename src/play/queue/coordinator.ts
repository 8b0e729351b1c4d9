import { randomUUID } from 'node:crypto';
import { relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { type Batch, type BatchResult, type Conditions, halted, type WorkerPool } from '../batch.ts';
import type { Address } from './address.ts';
import { connect, troubleWith, unusable } from './connection.ts';
import { type BatchData, PREFIX, type RunInfo, RunRegistry, SOFTWARE, type WorkerStatus } from './run-registry.ts';

/** In seconds. A run that has begun waits longer, since a machine may be restarting. */
const PATIENCE = { beforeSaying: 3, atStart: 15, midRun: 60 };
/** BullMQ ignores a batch that it still holds, so sending one again matters only if Redis has lost it. */
const SEND_AGAIN_SECONDS = 5;
/** The half that waits in Redis spares a worker the trip to this machine and back. */
const BATCHES_PER_THREAD = 1.5;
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
  batch: BatchData;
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
  private readonly registry: RunRegistry;
  private readonly queue: Queue<BatchData>;
  private readonly workers: WorkerList;
  private readonly pending = new Map<string, Pending>();
  private batchesMade = 0;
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
      await coordinator.start(new RunRegistry(listener));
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
    this.registry = new RunRegistry(connections[0]);
    this.workers = new WorkerList(options.note);
    this.queue = new Queue(this.run, {
      connection: connections[0],
      prefix: PREFIX,
      skipVersionCheck: true,
      streams: { events: { maxLen: EVENTS_KEPT } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    // Whatever ails the connection fails the next renewal too, which is where it is reported.
    this.queue.on('error', () => {});
  }

  get capacity(): number {
    return Math.max(1, Math.ceil(this.workers.threads * BATCHES_PER_THREAD));
  }

  play({ seed, jobs, millis }: Batch): Promise<BatchResult> {
    if (this.failure !== undefined) return Promise.resolve(this.failure);
    return new Promise((settle) => {
      const id = `batch-${this.batchesMade++}`;
      const pending = { batch: { seed, jobs, millis }, settle, age: 0 };
      this.pending.set(id, pending);
      this.send(id, pending).catch(() => {
        pending.age = SEND_AGAIN_SECONDS;
      });
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    // If Redis is out of reach, the entry lapses, and whoever next reads the registry clears it away.
    const removed = this.queue.close().then(() => this.registry.remove(this.run));
    await Promise.race([removed.catch(() => {}), sleep(LONGEST_GOODBYE_MILLIS, undefined, { ref: false })]);
    for (const connection of this.connections) connection.disconnect();
  }

  private async start(inbox: RunRegistry): Promise<void> {
    await this.registry.register(this.run, this.info());
    await this.registry.runs();
    await this.queue.waitUntilReady();
    this.timer = setInterval(() => this.passSecond(), 1000);
    void this.listen(inbox);
  }

  private info(): RunInfo {
    const { name, conditions } = this.options;
    const folder = relative(process.cwd(), conditions.folder).split(sep).join('/');
    return { name, software: SOFTWARE, conditions: { ...conditions, folder } };
  }

  private async send(id: string, pending: Pending): Promise<void> {
    await this.queue.add('batch', pending.batch, { jobId: id });
    pending.age = 0;
  }

  private async listen(inbox: RunRegistry): Promise<void> {
    while (!this.isClosed) {
      const reply = await inbox.nextReply(this.run).catch(() => sleep(RETRY_MILLIS, undefined, { ref: false }));
      if (reply === undefined || this.isClosed) continue;
      if ('worker' in reply) this.workers.hear(reply);
      else {
        this.hasBegun = true;
        this.pending.get(reply.batch)?.settle(reply.result);
        this.pending.delete(reply.batch);
      }
    }
  }

  private passSecond(): void {
    for (const pending of this.pending.values()) pending.age++;
    if (this.redisTrouble === undefined) this.workers.passSecond();
    if (!this.isRenewing) void this.renew();

    const { beforeSaying, atStart, midRun } = this.options.patience ?? PATIENCE;
    const obstacle = this.obstacle();
    this.secondsStuck = obstacle === undefined ? 0 : this.secondsStuck + 1;
    const limit = this.hasBegun ? midRun : atStart;
    if (this.secondsStuck === beforeSaying) this.options.note(`${obstacle} Waiting up to ${limit} s.`);
    if (this.secondsStuck >= limit) this.fail([obstacle, ...this.workers.refusals].join(' '));
  }

  /** Puts back all that a restart of Redis may have lost. */
  private async renew(): Promise<void> {
    this.isRenewing = true;
    try {
      const overdue = [...this.pending].filter(([, { age }]) => age >= SEND_AGAIN_SECONDS);
      await Promise.all([
        this.registry.register(this.run, this.info()),
        ...overdue.map((batch) => this.send(...batch)),
      ]);
      if (this.redisTrouble !== undefined) this.options.note(`Redis at ${this.address.shown} is back.`);
      this.redisTrouble = undefined;
    } catch (error) {
      this.redisTrouble = troubleWith(this.connections[0], error, this.address);
    } finally {
      this.isRenewing = false;
    }
  }

  private obstacle(): string | undefined {
    const { shown } = this.address;
    if (this.redisTrouble !== undefined) return `Redis at ${shown} has failed: ${this.redisTrouble}`;
    if (this.workers.threads > 0) return undefined;
    if (this.workers.refusals.length > 0) return `No worker at ${shown} will play this run.`;
    return `No worker is listening at ${shown}. Start one with "evenkeel worker --queue ${shown}".`;
  }

  private fail(message: string): void {
    this.failure = halted({ kind: 'fault', message });
    for (const { settle } of this.pending.values()) settle(this.failure);
    this.pending.clear();
  }
}

/** A worker offers its threads every second or so, and is taken for gone after this many without a word. */
const SILENT_SECONDS = 8;

/** The workers that a run has heard from lately. */
export class WorkerList {
  private readonly entries = new Map<string, { status: WorkerStatus; silent: number }>();
  private readonly note: (note: string) => void;

  constructor(note: (note: string) => void) {
    this.note = note;
  }

  get threads(): number {
    return [...this.entries.values()].reduce((sum, { status }) => sum + status.threads, 0);
  }

  get refusals(): string[] {
    return [...this.entries.values()].flatMap(({ status }) => (status.refusal === undefined ? [] : refusalOf(status)));
  }

  hear(status: WorkerStatus): void {
    const before = this.entries.get(status.worker)?.status;
    this.entries.set(status.worker, { status, silent: 0 });
    if (before?.threads === status.threads && before.refusal === status.refusal) return;
    if (status.refusal !== undefined) this.note(refusalOf(status));
    else if (status.threads === 0) this.note(`Worker ${status.worker} has left.`);
    else this.note(`Worker ${status.worker} has joined, with ${threadCount(status.threads)}.`);
  }

  passSecond(): void {
    for (const [worker, entry] of this.entries) {
      if (++entry.silent < SILENT_SECONDS) continue;
      this.entries.delete(worker);
      if (entry.status.threads > 0) this.note(`Worker ${worker} has gone silent. Its batches will be played again.`);
    }
  }
}

export function threadCount(threads: number): string {
  return threads === 1 ? '1 thread' : `${threads} threads`;
}

function refusalOf({ worker, refusal }: WorkerStatus): string {
  return `Worker ${worker} refuses: ${refusal}.`;
}
