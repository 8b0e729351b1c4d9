import { resolve } from 'node:path';
import { type Job, Worker } from 'bullmq';
import type { WorkerPool } from '../batch.ts';
import type { Address } from './address.ts';
import { objectionToOrder, objectionToRun } from './admission.ts';
import { type Board, type Notice, type Order, PREFIX } from './board.ts';
import { connectionOptions } from './connection.ts';

/** A killed worker's batch is handed out again once its lock has lapsed and two checks have passed: within 10 s. */
const LOCKS = { lockDuration: 6000, lockRenewTime: 2000, stalledInterval: 2000 };
const OFFER_EVERY_MILLIS = 1000;

/** What all the shifts of one worker share. */
export interface Workplace {
  name: string;
  /** The folder that it was started in. */
  home: string;
  address: Address;
  board: Board;
  threads: WorkerPool;
  log: (line: string) => void;
}

/** One worker's part in one run. It takes no batch unless it has the run's rules, so it cannot hold up those that do. */
export class Shift {
  private readonly run: string;
  private readonly notice: Notice;
  private readonly place: Workplace;
  private taker: Worker<Order> | undefined;
  private refusal: string | undefined;
  /** A refusal over files is lifted once they are put right. One that follows a failure to play is not. */
  private hasFailed = false;
  private offeredAt = -Infinity;

  constructor(run: string, notice: Notice, place: Workplace) {
    this.run = run;
    this.notice = notice;
    this.place = place;
  }

  /** Joins the run if it may, and tells the run how things stand. Call it often. */
  async attend(): Promise<void> {
    if (performance.now() - this.offeredAt < OFFER_EVERY_MILLIS) return;
    this.offeredAt = performance.now();
    if (this.taker === undefined && !this.hasFailed) this.consider();
    await this.offer(this.taker === undefined ? 0 : this.place.threads.capacity);
  }

  /** Finishes the batches in hand first. */
  async leave(): Promise<void> {
    await this.taker?.close();
    await this.offer(0);
  }

  async abandon(): Promise<void> {
    const { taker } = this;
    this.taker = undefined;
    await taker?.close(true);
  }

  private consider(): void {
    const objection = objectionToRun(this.notice, this.place.home);
    if (objection === undefined) this.join();
    else this.refuse(objection);
  }

  private join(): void {
    const { address, threads, log } = this.place;
    this.refusal = undefined;
    this.taker = new Worker<Order>(this.run, (job) => this.play(job), {
      ...LOCKS,
      connection: connectionOptions(address),
      prefix: PREFIX,
      concurrency: threads.capacity,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      drainDelay: 1,
      runRetryDelay: 1000,
    });
    // A batch that is lost, for whatever reason, is sent again by its run.
    this.taker.on('error', () => {});
    this.taker.waitUntilReady().catch(() => this.abandon());
    log(`Playing for "${this.notice.name}".`);
  }

  private refuse(refusal: string): void {
    if (refusal !== this.refusal) this.place.log(`This worker refuses "${this.notice.name}": ${refusal}.`);
    this.refusal = refusal;
  }

  private offer(threads: number): Promise<void> {
    return this.place.board.reply(this.run, { worker: this.place.name, threads, refusal: this.refusal });
  }

  private async play({ id, data: order }: Job<Order>): Promise<void> {
    const { name, home, threads, board } = this.place;
    const { conditions } = this.notice;
    const objection = objectionToOrder(order, this.notice);
    if (objection !== undefined) return this.giveUp(objection);

    const folder = resolve(home, conditions.folder);
    const result = await threads.play({ ...conditions, folder, jobs: order.jobs, millis: order.millis });
    const { halt } = result;
    // With no game to blame, the fault is this machine's, such as a missing package, and others may do better.
    if (halt?.kind === 'fault' && halt.game === undefined) return this.giveUp(halt.message.replace(/\.$/, ''));
    if (halt?.kind === 'fault') halt.message += ` It was played by worker ${name}.`;
    await board.reply(this.run, { order: String(id), result });
  }

  private giveUp(refusal: string): void {
    this.hasFailed = true;
    this.refuse(refusal);
    void this.abandon();
  }
}
