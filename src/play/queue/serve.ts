import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Worker } from 'bullmq';
import { type BatchResult, halted, type WorkerPool } from '../batch.ts';
import { ChildThreads } from '../child-threads.ts';
import type { Address } from './address.ts';
import { connect, connectionOptions, troubleWith, unusable } from './connection.ts';
import { threadCount } from './coordinator.ts';
import { objectionToBatch, objectionToRun } from './rules-check.ts';
import { type BatchData, PREFIX, type RunInfo, RunRegistry } from './run-registry.ts';

const LOOK_EVERY_MILLIS = 250;
/** A game slower than this is not waited for: its batch goes to another worker. */
const LONGEST_GOODBYE_MILLIS = 5000;

export interface ServeOptions {
  /** Default: one for each core. */
  threads?: number;
  /** Plays in place of new threads. */
  pool?: WorkerPool;
  /** Default: the machine's name and the process's id. */
  name?: string;
  signal: AbortSignal;
  log: (line: string) => void;
}

/** Plays for every run in the registry whose rules this folder holds, until the signal. It outlasts restarts of Redis. */
export async function serve(address: Address, options: ServeOptions): Promise<void> {
  const { name = `${hostname()}:${process.pid}`, signal, log } = options;
  const redis = await connect(address);
  const registry = new RunRegistry(redis);
  await registry.runs().catch((error) => {
    redis.disconnect();
    throw unusable(error, address);
  });
  const threads = options.pool ?? new ChildThreads(options.threads);
  const context = { name, home: process.cwd(), address, registry, threads, log };
  const consumers = new Map<string, RunConsumer>();
  log(`Worker ${context.name} is ready at ${address.shown}, with ${threadCount(threads.capacity)}.`);

  let isCutOff = false;
  while (!signal.aborted) {
    try {
      await followRuns(consumers, context);
      if (isCutOff) log(`Redis at ${address.shown} is back.`);
      isCutOff = false;
    } catch (error) {
      if (!isCutOff) log(`Redis at ${address.shown} has failed: ${troubleWith(redis, error, address)} Waiting for it.`);
      isCutOff = true;
    }
    await sleep(LOOK_EVERY_MILLIS);
  }

  const left = Promise.allSettled([...consumers.values()].map((consumer) => consumer.leave()));
  await Promise.race([left, sleep(LONGEST_GOODBYE_MILLIS, undefined, { ref: false })]);
  await Promise.allSettled([...consumers.keys()].map((run) => registry.clearIfDead(run)));
  redis.disconnect();
  await threads.close();
}

async function followRuns(consumers: Map<string, RunConsumer>, context: WorkerContext): Promise<void> {
  const { registry } = context;
  const runs = await registry.runs();
  for (const [run, consumer] of consumers) {
    if (runs.includes(run)) continue;
    await consumer.abandon();
    // BullMQ may have written a key or two since the run cleared its own.
    await registry.clearIfDead(run);
    consumers.delete(run);
  }
  for (const run of runs) {
    const info = consumers.has(run) ? undefined : await registry.info(run);
    if (info !== undefined) consumers.set(run, new RunConsumer(run, info, context));
    await consumers.get(run)?.update();
  }
}

/** A killed worker's batch is handed out again once its lock has lapsed and two checks have passed: within 10 s. */
const LOCKS = { lockDuration: 6000, lockRenewTime: 2000, stalledInterval: 2000 };
/** A batch that has been lost with this many workers is taken for the cause, and is not played again. */
const MOST_STALLS = 3;
const REPORT_EVERY_MILLIS = 1000;

/** What all the consumers of one worker share. */
export interface WorkerContext {
  name: string;
  /** The folder that it was started in. */
  home: string;
  address: Address;
  registry: RunRegistry;
  threads: WorkerPool;
  log: (line: string) => void;
}

/** One worker's part in one run. It takes no batch unless it has the run's rules, so it cannot hold up those that do. */
export class RunConsumer {
  private readonly run: string;
  private readonly info: RunInfo;
  private readonly context: WorkerContext;
  private bullWorker: Worker<BatchData> | undefined;
  private refusal: string | undefined;
  /** A refusal over files is lifted once they are put right. One that follows a failure to play is not. */
  private hasFailed = false;
  private reportedAt = -Infinity;

  constructor(run: string, info: RunInfo, context: WorkerContext) {
    this.run = run;
    this.info = info;
    this.context = context;
  }

  /** Joins the run if it may, and tells the run how things stand. Call it often. */
  async update(): Promise<void> {
    if (performance.now() - this.reportedAt < REPORT_EVERY_MILLIS) return;
    this.reportedAt = performance.now();
    if (this.bullWorker === undefined && !this.hasFailed) this.consider();
    await this.report(this.bullWorker === undefined ? 0 : this.context.threads.capacity);
  }

  /** Finishes the batches in hand first. */
  async leave(): Promise<void> {
    await this.bullWorker?.close();
    await this.report(0);
  }

  async abandon(): Promise<void> {
    const { bullWorker } = this;
    this.bullWorker = undefined;
    await bullWorker?.close(true);
  }

  private consider(): void {
    const objection = objectionToRun(this.info, this.context.home);
    if (objection === undefined) this.join();
    else this.refuse(objection);
  }

  private join(): void {
    const { address, threads, log } = this.context;
    this.refusal = undefined;
    this.bullWorker = new Worker<BatchData>(this.run, (job) => this.play(job), {
      ...LOCKS,
      connection: connectionOptions(address),
      prefix: PREFIX,
      skipVersionCheck: true,
      concurrency: threads.capacity,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      drainDelay: 1,
      runRetryDelay: 1000,
    });
    // A batch that is lost, for whatever reason, is sent again by its run.
    this.bullWorker.on('error', () => {});
    this.bullWorker.waitUntilReady().catch(() => this.abandon());
    log(`Playing for "${this.info.name}".`);
  }

  private refuse(refusal: string): void {
    if (refusal !== this.refusal) this.context.log(`This worker refuses "${this.info.name}": ${refusal}.`);
    this.refusal = refusal;
  }

  private report(threads: number): Promise<void> {
    return this.context.registry.reply(this.run, { worker: this.context.name, threads, refusal: this.refusal });
  }

  private async play({ id, data: batch, stalledCounter }: Job<BatchData>): Promise<void> {
    const { name, home, threads, registry } = this.context;
    const { conditions } = this.info;
    const objection = objectionToBatch(batch, this.info);
    if (objection !== undefined) return this.giveUp(objection);

    if (stalledCounter >= MOST_STALLS) return registry.reply(this.run, { batch: String(id), result: lost(batch) });

    const folder = resolve(home, conditions.folder);
    const { seed, jobs, millis } = batch;
    const result = await threads.play({ ...conditions, folder, seed, jobs, millis });
    const { halt } = result;
    // With no game to blame, the fault is this machine's, such as a missing package, and others may do better.
    if (halt?.kind === 'fault' && halt.game === undefined && !halt.isOfRules)
      return this.giveUp(halt.message.replace(/\.$/, ''));
    if (halt?.kind === 'fault') halt.message += ` It was played by worker ${name}.`;
    await registry.reply(this.run, { batch: String(id), result });
  }

  private giveUp(refusal: string): void {
    this.hasFailed = true;
    this.refuse(refusal);
    void this.abandon();
  }
}

function lost({ jobs: [{ variants, from }] }: BatchData): BatchResult {
  const games = `the games of "${variants[0].name}" from number ${from}`;
  return halted({ kind: 'fault', message: `${MOST_STALLS} workers in turn died or froze while they played ${games}.` });
}
