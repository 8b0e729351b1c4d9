import { availableParallelism } from 'node:os';
import { type Batch, type BatchResult, halted, type WorkerPool } from './batch.ts';
import { Child, moduleUrl } from './child.ts';
import { faultIn, type Position } from './failure.ts';

/** The first request says how many threads to start. */
export interface Request {
  id: number;
  batch: Batch;
  threads: number;
  /** Whether to tell of every slow step, so that the game can be named after a crash. */
  isTraced: boolean;
}

export type Response = { id: number; result: BatchResult } | { id: number; error: unknown } | { slow?: Position };

/** One child process, and the batches that it holds. */
class Host {
  /** The step that it is slow over, if its batch is traced. */
  slow: Position | undefined;
  hasEnded = false;
  readonly child: Child<Request, Response>;
  private readonly waiting = new Map<number, (response: Response | string) => void>();
  private sent = 0;

  constructor() {
    this.child = new Child(moduleUrl('./child-main', import.meta.url), {
      onMessage: (response) => {
        if ('id' in response) this.waiting.get(response.id)?.(response);
        else this.slow = response.slow;
      },
      onOutput: (text) => process.stderr.write(text),
    });
    void this.child.ended.then((cause) => {
      this.hasEnded = true;
      for (const settle of this.waiting.values()) settle(cause);
    });
  }

  /** Gives the batch's result, or how the process ended. */
  async play(request: Omit<Request, 'id'>): Promise<BatchResult | string> {
    const id = this.sent++;
    const response = await new Promise<Response | string>((settle) => {
      this.waiting.set(id, settle);
      this.child.send({ ...request, id });
    });
    this.waiting.delete(id);
    if (typeof response === 'string') return response;
    if ('result' in response) return response.result;
    throw 'error' in response ? response.error : response;
  }
}

/** Threads in a child process, for users' code: some faults, such as a list that grows without end, crash all of Node. */
export class ChildThreads implements WorkerPool {
  readonly capacity: number;
  private shared = new Host();
  private alone: Host | undefined;
  private retries: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(threads = availableParallelism()) {
    this.capacity = threads;
  }

  async play(batch: Batch): Promise<BatchResult> {
    if (this.shared.hasEnded && !this.isClosed) this.shared = new Host();
    const result = await this.shared.play({ batch, threads: this.capacity, isTraced: false });
    if (typeof result !== 'string') return result;
    const retry = this.retries.then(() => this.playAlone(batch));
    this.retries = retry.catch(() => {});
    return retry;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const host of [this.shared, this.alone]) host?.child.kill();
    await Promise.all([this.shared.child.ended, this.alone?.child.ended]);
  }

  /** A crash takes every batch in hand with it. Playing each by itself shows which was to blame. */
  private async playAlone(batch: Batch): Promise<BatchResult> {
    if (this.isClosed) return halted({ kind: 'fault', message: 'The threads were closed.' });
    const host = new Host();
    this.alone = host;
    // A new process plays slowly at first, and must still get as far as the old one did.
    const patient = { ...batch, millis: 4 * batch.millis };
    const result = await host.play({ batch: patient, threads: 1, isTraced: true }).finally(() => host.child.kill());
    if (typeof result !== 'string') return result;
    if (host.slow !== undefined) return halted(faultIn(host.slow, result));
    const [{ from, variants }] = batch.jobs;
    const message = `A game of "${variants[0].name}", number ${from} or soon after, ${result}.`;
    return halted({ kind: 'fault', isOfRules: true, message });
  }
}
