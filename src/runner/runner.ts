import { Backlog, type Share } from './backlog.ts';
import type { BatchResult, Conditions, Halt, Job, Workforce } from './batch.ts';
import type { Checkpoint } from './checkpoint.ts';
import { hopelessOpening, hopelessVariant } from './hopeless.ts';
import { type Account, Ledger, type Posting, type Totals, totalsOf } from './ledger.ts';
import { gapsIn } from './ranges.ts';

export interface Progress {
  /** Games finished, those of a resumed run included. */
  done: number;
  /** Games planned. A study that adapts may revise it. */
  total: number;
  /** How many of `done` an earlier attempt had played. */
  resumed: number;
}

export interface RunnerOptions {
  workforce: Workforce;
  conditions: Conditions;
  checkpoint?: Checkpoint;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The run cannot go on; the ledger holds all that was finished. With no `halt`, it was interrupted. */
export class Stopped extends Error {
  readonly halt: Halt | undefined;

  constructor(halt?: Halt) {
    super(halt?.message ?? 'The run was interrupted.');
    this.halt = halt;
  }
}

/** One call of `play`. */
interface Stage {
  book: string;
  jobs: readonly Job[];
  accounts: Account[][];
  backlog: Backlog;
}

/** How often to see whether the workforce has grown. */
const LOOK_AGAIN_MILLIS = 250;

/** Plays what a study asks for, stage by stage, and keeps the accounts. */
export class Runner {
  readonly ledger = new Ledger();
  private readonly options: RunnerOptions;
  private readonly progress: Progress = { done: 0, total: 0, resumed: 0 };
  /** What each finished stage answered, so that a resumed study makes the same choices again. */
  private readonly answers: Totals[][][] = [];
  private stagesAsked = 0;

  constructor(options: RunnerOptions) {
    this.options = options;
    for (const { postings, answers } of options.checkpoint?.takeSaved() ?? []) {
      for (const posting of postings) this.post(posting);
      this.answers.push(...answers);
    }
    this.progress.resumed = this.progress.done;
  }

  /** Sets how many games the whole run is expected to play. */
  plan(total: number): void {
    this.progress.total = Math.max(total, this.progress.done);
  }

  /**
   * Plays whichever of the jobs' games have not been played yet, and gives each variant's totals over all its games
   * so far, by job. A variant is known by its name within `book`. Await one call before making the next.
   */
  async play(jobs: readonly Job[], book = ''): Promise<Totals[][]> {
    const accounts = jobs.map((job) => this.ledger.open(book, job));
    const index = this.stagesAsked++;
    if (index < this.answers.length) {
      this.report();
      return this.answers[index];
    }

    const stage = { book, jobs, accounts, backlog: new Backlog() };
    stage.backlog.add(jobs.flatMap((job, at) => sharesOf(job, at, accounts[at])));
    this.plan(Math.max(this.progress.total, this.progress.done + stage.backlog.games));
    this.stopIfHopeless(stage, [...jobs.keys()]);
    await this.drain(stage);

    const answer = accounts.map((ofJob) => ofJob.map(totalsOf));
    this.answers.push(answer);
    this.save([], [answer]);
    return answer;
  }

  private async drain(stage: Stage): Promise<void> {
    const { workforce, conditions, signal } = this.options;
    const arrived: (() => void)[] = [];
    let inHand = 0;
    let wake = () => {};
    const rouse = () => wake();
    const arrive = (task: () => void) => {
      inHand--;
      arrived.push(task);
      wake();
    };
    const handOut = () => {
      while (inHand < workforce.capacity && stage.backlog.games > 0) {
        const { shares, millis } = stage.backlog.take(workforce.capacity);
        const jobs = shares.map(({ index, from, to }) => ({ ...stage.jobs[index], from, to }));
        inHand++;
        workforce.play({ ...conditions, jobs, millis }).then(
          (result) => {
            putBack(stage.backlog, shares, result);
            arrive(() => this.credit(stage, shares, result));
          },
          (error) => arrive(() => rethrow(error)),
        );
      }
    };

    const timer = setInterval(rouse, LOOK_AGAIN_MILLIS);
    signal?.addEventListener('abort', rouse);
    try {
      this.report();
      while (stage.backlog.games > 0 || inHand > 0 || arrived.length > 0) {
        // Workers get their next batch before the last is merged, so that they never wait for this thread.
        if (!signal?.aborted) handOut();
        const task = arrived.shift();
        if (task !== undefined) task();
        else if (signal?.aborted) throw new Stopped();
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', rouse);
    }
  }

  private credit(stage: Stage, shares: Share[], { portions, halt }: BatchResult): void {
    const { book, jobs } = stage;
    if (halt !== undefined) throw new Stopped(halt);
    const postings = portions.flatMap(({ to, tallies, lines }, at) => {
      const { index, from } = shares[at];
      return tallies.map((tally, variant): Posting => {
        const { name } = jobs[index].variants[variant];
        if (lines !== undefined) this.options.checkpoint?.spool.add({ book, variant: name, from }, lines[variant]);
        return { book, variant: name, played: [[from, to]], tally };
      });
    });
    for (const posting of postings) this.post(posting);
    this.save(postings, []);
    this.report();
    const touched = shares.map(({ index }) => index);
    this.stopIfHopeless(stage, touched);
  }

  private stopIfHopeless({ jobs, accounts }: Stage, touched: readonly number[]): void {
    const halts = touched.map((at) => hopelessVariant(jobs[at], accounts[at]));
    if (this.stagesAsked === 1) halts.push(hopelessOpening(jobs, accounts));
    const halt = halts.find((found) => found !== undefined);
    if (halt !== undefined) throw new Stopped(halt);
  }

  private report(): void {
    this.options.onProgress?.({ ...this.progress });
  }

  private post(posting: Posting): void {
    this.ledger.post(posting);
    this.progress.done += posting.tally.counts.games;
  }

  private save(postings: Posting[], answers: Totals[][][]): void {
    const whole = () => ({ postings: [...this.ledger.postings()], answers: this.answers });
    this.options.checkpoint?.save({ postings, answers }, whole);
  }
}

function sharesOf(job: Job, index: number, accounts: readonly Account[]): Share[] {
  const [gaps, ...others] = accounts.map(({ played }) => gapsIn([job.from, job.to], played));
  if (others.some((other) => String(other) !== String(gaps)))
    throw new Error('Paired variants must be played together');
  return gaps.map(([from, to]) => ({ index, variants: accounts.length, from, to }));
}

/** Returns to the backlog what a batch had no time for. */
function putBack(backlog: Backlog, shares: Share[], { portions, millis }: BatchResult): void {
  const rest = shares.map((share, at) => ({ ...share, from: portions[at]?.to ?? share.from }));
  const played = rest.reduce((sum, { from, variants }, at) => sum + (from - shares[at].from) * variants, 0);
  backlog.add(rest.filter(({ from, to }) => from < to));
  backlog.timed(played, millis);
}

function rethrow(error: unknown): never {
  throw error;
}
