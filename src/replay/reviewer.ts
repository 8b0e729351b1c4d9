import type { Piscina } from 'piscina';
import type { Recording } from '../findings/recording.ts';
import type { Variant } from '../input/variants.ts';
import type { Conditions } from '../play/batch.ts';
import { failureOf } from '../play/failure.ts';
import { BEATS, createHeartbeat, GAME, type Heartbeat, LOADING } from '../play/heartbeat.ts';
import { causeOfDeath, createPool, watchHeartbeat } from '../play/threads.ts';
import { EXTRA, EXTRAS, type RecordTask, STEP, type Survey, type SurveyTask } from './task.ts';

/** An extra has no reason to think, so it is given far less time than a game. */
const EXTRA_SECONDS = 5;

type Task = RecordTask | SurveyTask;
type Setting = Pick<Conditions, 'seed' | 'maxSteps' | 'folder' | 'gameTimeout'>;

/** A game hung or killed its thread, outside its extras. */
export class Stalled extends Error {
  readonly how: string;
  /** The actions applied until then; `undefined` if play never began. */
  readonly steps: number | undefined;

  constructor(variant: Variant, how: string, heartbeat: Heartbeat) {
    const isLoading = heartbeat[BEATS] === 0 || heartbeat[GAME] === LOADING;
    super(`Played again, ${isLoading ? 'the rules' : `game ${heartbeat[GAME]}`} of "${variant.name}" ${how}.`);
    this.how = how;
    this.steps = isLoading ? undefined : heartbeat[STEP];
  }
}

/** Plays a run's games again, on threads of their own, so that no fault in a game's code can reach the caller. */
export class Reviewer {
  private readonly pool: Piscina<{ task: Task; heartbeat: Heartbeat }, unknown>;
  private readonly setting: Setting;
  /** By game: the extras that hung, so that each is waited for once. */
  private readonly barred = new Map<string, Task['barred']>();
  /** The tasks under way or in line. When an extra is barred, they start again without it. */
  private readonly waiting = new Set<AbortController>();
  private isClosed = false;

  constructor({ seed, maxSteps, folder, gameTimeout }: Setting, threads: number) {
    this.setting = { seed, maxSteps, folder, gameTimeout };
    this.pool = createPool('../replay/worker', threads);
  }

  /** A game that stalls is recorded as far as it got. */
  async record(variant: Variant, game: number, room: number): Promise<Recording> {
    const task = { ...this.setting, variant, game, room };
    try {
      return await this.attempt<Recording>(task);
    } catch (error) {
      if (!(error instanceof Stalled) || error.steps === undefined) throw error;
      const recording = await this.attempt<Recording>({ ...task, maxSteps: error.steps });
      return { ...recording, closing: [], result: 'error', sharers: [], reason: 'error', stalled: error.how };
    }
  }

  survey(variant: Variant, games: number[], teams: number[][]): Promise<Survey> {
    return this.attempt({ ...this.setting, variant, games, teams });
  }

  /** Rejects all that is under way. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.destroy();
  }

  private async attempt<Result>(task: Omit<RecordTask, 'barred'> | Omit<SurveyTask, 'barred'>): Promise<Result> {
    if (this.isClosed) throw new Error('The reviewer is closed.');
    const { gameTimeout, folder } = this.setting;
    const { game } = task.variant;
    const heartbeat = createHeartbeat();
    const stop = new AbortController();
    const extraSeconds = Math.min(EXTRA_SECONDS, gameTimeout);
    const watches = [
      watchHeartbeat(heartbeat, extraSeconds, () => heartbeat[EXTRA] > 0 && stop.abort('hung')),
      watchHeartbeat(heartbeat, gameTimeout, () => stop.abort('hung')),
    ];
    this.waiting.add(stop);
    try {
      const barred = this.barred.get(game) ?? {};
      return (await this.pool.run({ task: { ...task, barred }, heartbeat }, { signal: stop.signal })) as Result;
    } catch (thrown) {
      if (this.isClosed) throw thrown;
      const extra = EXTRAS[heartbeat[EXTRA] - 1];
      const death = failureOf(0, causeOfDeath(thrown), folder).message;
      const how = stop.signal.aborted ? `hung for ${extra === undefined ? gameTimeout : extraSeconds} s` : death;
      if (stop.signal.reason !== 'overtaken') {
        if (extra === undefined) throw new Stalled(task.variant, how, heartbeat);
        this.barred.set(game, { ...this.barred.get(game), [extra]: `When it was called, ${extra} ${how}.` });
        for (const other of this.waiting) other.abort('overtaken');
      }
    } finally {
      this.waiting.delete(stop);
      for (const watch of watches) clearInterval(watch);
    }
    return this.attempt(task);
  }
}
