import type { Task, TaskResult } from '../agents/training/tasks.ts';
import type { Variant } from '../input/variants.ts';
import { Backlog, type Share } from './backlog.ts';
import type { BatchResult, Conditions, Job, WorkerPool } from './batch.ts';
import type { Checkpoint, Work } from './checkpoint.ts';
import type { EarlierGames } from './earlier-games.ts';
import { endlessOpening, failingOpening, failingVariant } from './early-stop.ts';
import type { Halt } from './failure.ts';
import { gapsIn, RunTallies, type TallyUpdate, type Totals, totalsOf, type VariantTally } from './run-tallies.ts';
import { type Kept, runTasks } from './task-runner.ts';

export interface Progress {
  /** Games finished, those of a resumed run included. */
  done: number;
  /** Games planned. A study that adapts may revise it. */
  total: number;
  /** How many of `done` an earlier attempt had played. */
  resumed: number;
}

export interface RunnerOptions {
  pool: WorkerPool;
  conditions: Conditions;
  checkpoint?: Checkpoint;
  earlier?: EarlierGames;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The run cannot go on; the tallies hold all that was finished. With no `halt`, it was interrupted. */
export class Stopped extends Error {
  readonly halt: Halt | undefined;

  constructor(halt?: Halt) {
    super(halt?.message ?? 'The run was interrupted.');
    this.halt = halt;
  }
}

/** One call of `play`. */
interface Stage {
  scope: string;
  seed: string;
  jobs: readonly Job[];
  tallied: VariantTally[][];
  /** What was left to play of the jobs. The backlog counts by these. */
  parts: readonly Job[];
  backlog: Backlog;
}

/** How often to see whether the pool has grown. */
const LOOK_AGAIN_MILLIS = 250;

/** Plays what a study asks for, stage by stage, and keeps the tallies. */
export class Runner {
  readonly tallies = new RunTallies();
  /** The variants of the latest stage, by job. */
  latest: readonly VariantTally[][] = [];
  private readonly options: RunnerOptions;
  private readonly progress: Progress = { done: 0, total: 0, resumed: 0 };
  /** What each finished stage answered, so that a resumed study makes the same choices again. */
  private readonly answers: Work['answers'] = [];
  /** By scope: the answers from an earlier attempt that are still to be given again. */
  private readonly replies = new Map<string, Totals[][][]>();
  private stagesAsked = 0;
  private readonly kept = new Map<string, Kept>();
  /** For each `keep` under way, the outermost first: the names kept within it. */
  private readonly keeping: string[][] = [];
  private studyGames = 0;
  private trainingGames = 0;

  constructor(options: RunnerOptions) {
    this.options = options;
    for (const { updates, answers, kept = [] } of options.checkpoint?.takeSaved() ?? []) {
      for (const update of updates) this.post(update);
      this.answers.push(...answers);
      for (const entry of kept) this.note(entry);
    }
    for (const [, , games] of this.kept.values()) this.progress.done += games;
    for (const [scope, answer] of this.answers) this.replies.set(scope, [...(this.replies.get(scope) ?? []), answer]);
    this.progress.resumed = this.progress.done;
  }

  /** Sets how many games the whole run is expected to play. */
  plan(total: number): void {
    this.studyGames = total;
    this.progress.total = Math.max(total + this.trainingGames, this.progress.done);
  }

  /** Adds games that no study has planned for: those that train its players. */
  planTraining(games: number): void {
    this.trainingGames += games;
    this.plan(this.studyGames);
  }

  /** Does pieces of training on all workers. Await one call before making the next. */
  async runTasks(variant: Variant, tasks: readonly Task[]): Promise<TaskResult[]> {
    const results = await runTasks(variant, tasks, this.options, (games) => {
      this.progress.done += games;
      this.progress.total = Math.max(this.progress.total, this.progress.done);
      this.report();
    });
    if (Array.isArray(results)) return results;
    throw new Stopped(results);
  }

  /** What `work` gives, or gave to an earlier attempt. It may run tasks and keep things itself, but not `play`. */
  async keep<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
    this.keeping.at(-1)?.push(name);
    if (!this.kept.has(name)) {
      const before = this.progress.done;
      const earlier = new Map(this.kept);
      const inner: string[] = [];
      this.keeping.push(inner);
      // Through JSON, so that this attempt goes on from just what a later one would.
      const value = JSON.parse(JSON.stringify(await work().finally(() => this.keeping.pop())));
      const resumed = inner.reduce((sum, each) => sum + (earlier.get(each)?.[2] ?? 0), 0);
      const entry: Kept = [name, value, this.progress.done - before + resumed, inner];
      this.note(entry);
      this.save([], [], [entry]);
    }
    return this.kept.get(name)?.[1] as Value;
  }

  private note(entry: Kept): void {
    for (const name of entry[3]) this.kept.delete(name);
    this.kept.set(entry[0], entry);
  }

  /**
   * Plays whichever of the jobs' games have not been played yet, and gives each variant's totals over all its games
   * so far, by job. A variant is known by its name within `scope`. Await one call before making the next.
   */
  async play(jobs: readonly Job[], scope = '', seed = this.options.conditions.seed): Promise<Totals[][]> {
    const tallied = jobs.map((job) => this.tallies.open(scope, job));
    this.latest = tallied;
    this.stagesAsked++;
    const earlier = jobs.flatMap((job, at) =>
      (this.options.earlier?.find(job, seed, tallied[at]) ?? []).flatMap((found, index) =>
        found === undefined
          ? []
          : { scope, variant: job.variants[index].name, played: [found.played], tally: found.tally },
      ),
    );
    const reply = this.replies.get(scope)?.shift();
    if (reply !== undefined) {
      this.report();
      return reply;
    }

    this.reuse(earlier);
    const parts = jobs.flatMap((job, at) => unplayedParts(job, tallied[at]));
    const stage = { scope, seed, jobs, tallied, parts, backlog: new Backlog() };
    stage.backlog.add(parts.map(({ from, to, variants }, index) => ({ index, variants: variants.length, from, to })));
    this.progress.total = Math.max(this.progress.total, this.progress.done + stage.backlog.games);
    this.stopIfFailing(stage, [...jobs.keys()]);
    await this.drain(stage);

    const answer = tallied.map((ofJob) => ofJob.map(totalsOf));
    this.answers.push([scope, answer]);
    this.save([], [[scope, answer]]);
    return answer;
  }

  private reuse(updates: TallyUpdate[]): void {
    if (updates.length === 0) return;
    const before = this.progress.done;
    for (const update of updates) this.post(update);
    this.progress.resumed += this.progress.done - before;
    this.save(updates, []);
  }

  private async drain(stage: Stage): Promise<void> {
    const { pool, conditions, signal } = this.options;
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
      while (inHand < pool.capacity && stage.backlog.games > 0) {
        const { shares, millis } = stage.backlog.take(pool.capacity);
        const jobs = shares.map(({ index, from, to }) => ({ ...stage.parts[index], from, to }));
        inHand++;
        pool.play({ ...conditions, seed: stage.seed, jobs, millis }).then(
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

  private credit(stage: Stage, shares: Share[], { jobResults, halt }: BatchResult): void {
    const { scope, jobs, parts } = stage;
    if (halt !== undefined) throw new Stopped(halt);
    const updates = jobResults.flatMap(({ to, tallies, lines }, at) => {
      const { index, from } = shares[at];
      return tallies.map((tally, variant): TallyUpdate => {
        const { name } = parts[index].variants[variant];
        if (lines !== undefined) this.options.checkpoint?.gameLines.add({ scope, variant: name, from }, lines[variant]);
        return { scope, variant: name, played: [[from, to]], tally };
      });
    });
    for (const update of updates) this.post(update);
    this.save(updates, []);
    this.report();
    const touched = shares.map(({ index }) =>
      jobs.findIndex(({ variants }) => variants[0] === parts[index].variants[0]),
    );
    this.stopIfFailing(stage, touched);
  }

  private stopIfFailing({ jobs, tallied }: Stage, touched: readonly number[]): void {
    const halts = touched.map((at) => failingVariant(jobs[at], tallied[at]));
    if (this.stagesAsked === 1)
      halts.push(failingOpening(jobs, tallied), endlessOpening(jobs, tallied, this.progress.total));
    const halt = halts.find((found) => found !== undefined);
    if (halt !== undefined) throw new Stopped(halt);
  }

  private report(): void {
    this.options.onProgress?.({ ...this.progress });
  }

  private post(update: TallyUpdate): void {
    this.tallies.post(update);
    this.progress.done += update.tally.counts.games;
  }

  private save(updates: TallyUpdate[], answers: Work['answers'], kept?: Kept[]): void {
    const whole = () => ({
      updates: [...this.tallies.updates()],
      answers: this.answers,
      kept: [...this.kept.values()],
    });
    this.options.checkpoint?.save({ updates, answers, kept }, whole);
  }
}

/** The job's games that are still to be played, each stretch with the variants that lack it. The first lacks them all. */
function unplayedParts(job: Job, tallied: readonly VariantTally[]): Job[] {
  const ends = tallied.flatMap(({ played }) => played.flat()).filter((end) => job.from < end && end < job.to);
  const cuts = [...new Set([job.from, ...ends, job.to])].sort((a, b) => a - b);
  return cuts.slice(1).flatMap((to, at) => {
    const from = cuts[at];
    const lacking = [...tallied.keys()].filter((index) => gapsIn([from, to], tallied[index].played).length > 0);
    if (lacking.length === 0) return [];
    if (lacking[0] !== 0) throw new Error('Paired variants must be played together');
    const detailed = lacking.filter((index) => index < (job.detailed ?? Infinity)).length;
    return { ...job, from, to, variants: lacking.map((index) => job.variants[index]), detailed };
  });
}

/** Returns to the backlog what a batch had no time for. */
function putBack(backlog: Backlog, shares: Share[], { jobResults, millis }: BatchResult): void {
  const rest = shares.map((share, at) => ({ ...share, from: jobResults[at]?.to ?? share.from }));
  const played = rest.reduce((sum, { from, variants }, at) => sum + (from - shares[at].from) * variants, 0);
  backlog.add(rest.filter(({ from, to }) => from < to));
  backlog.timed(played, millis);
}

function rethrow(error: unknown): never {
  throw error;
}
