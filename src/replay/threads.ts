import type { Piscina } from 'piscina';
import type { Recording } from '../findings/recording.ts';
import type { Variant } from '../input/variants.ts';
import type { Conditions } from '../play/batch.ts';
import { failureOf } from '../play/failure.ts';
import { BEATS, createHeartbeat, GAME, type Heartbeat, LOADING } from '../play/heartbeat.ts';
import { causeOfDeath, createPool, watchHeartbeat } from '../play/threads.ts';
import { type Disabled, EXTRA, EXTRA_SECONDS, EXTRAS, STEP } from './extras.ts';
import type { RecordTask } from './record.ts';
import type { GameSample, SampleTask } from './sample.ts';

export type Task = (RecordTask | SampleTask) & { variant: Variant };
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
export class ReplayThreads {
  private readonly pool: Piscina<{ task: Task; heartbeat: Heartbeat }, unknown>;
  private readonly setting: Setting;
  /** By game: the extras that hung, so that each is waited for once. */
  private readonly disabled = new Map<string, Disabled>();
  /** The tasks under way or in line. When an extra is disabled, they start again without it. */
  private readonly waiting = new Set<AbortController>();
  private isClosed = false;

  constructor({ seed, maxSteps, folder, gameTimeout }: Setting, threads: number) {
    this.setting = { seed, maxSteps, folder, gameTimeout };
    this.pool = createPool('../replay/worker', threads);
  }

  /** A game that stalls is recorded as far as it got. */
  async record(variant: Variant, game: number, room: number, actions?: RecordTask['actions']): Promise<Recording> {
    const task = { ...this.setting, variant, game, room, actions };
    try {
      return await this.attempt<Recording>(task);
    } catch (error) {
      if (!(error instanceof Stalled) || error.steps === undefined) throw error;
      const recording = await this.attempt<Recording>({ ...task, maxSteps: error.steps });
      return { ...recording, closing: [], result: 'error', sharers: [], reason: 'error', stalled: error.how };
    }
  }

  sample(variant: Variant, wanted: Pick<SampleTask, 'games' | 'teams' | 'checked'>): Promise<GameSample> {
    return this.attempt({ ...this.setting, variant, ...wanted });
  }

  /** Rejects all that is under way. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.destroy();
  }

  private async attempt<Result>(
    task: (Omit<RecordTask, 'disabled'> | Omit<SampleTask, 'disabled'>) & { variant: Variant },
  ): Promise<Result> {
    if (this.isClosed) throw new Error('The threads are closed.');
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
      const disabled = this.disabled.get(game) ?? {};
      return (await this.pool.run({ task: { ...task, disabled }, heartbeat }, { signal: stop.signal })) as Result;
    } catch (thrown) {
      if (this.isClosed) throw thrown;
      const extra = EXTRAS[heartbeat[EXTRA] - 1];
      const death = failureOf(0, causeOfDeath(thrown), folder).message;
      const how = stop.signal.aborted ? `hung for ${extra === undefined ? gameTimeout : extraSeconds} s` : death;
      if (stop.signal.reason !== 'restart') {
        if (extra === undefined) throw new Stalled(task.variant, how, heartbeat);
        this.disabled.set(game, { ...this.disabled.get(game), [extra]: `When it was called, ${extra} ${how}.` });
        for (const other of this.waiting) other.abort('restart');
      }
    } finally {
      this.waiting.delete(stop);
      for (const watch of watches) clearInterval(watch);
    }
    return this.attempt(task);
  }
}
