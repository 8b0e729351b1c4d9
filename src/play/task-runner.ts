// Training's side of the runner: tasks that workers do whole, and results that a resumed run does not work out again.

import { isAgentFile } from '../agents/spec.ts';
import type { Task, TaskResult } from '../agents/training/tasks.ts';
import type { Variant } from '../input/variants.ts';
import type { BatchResult, Conditions, WorkerPool } from './batch.ts';
import type { Halt } from './failure.ts';

/** How often to see whether the pool has grown. */
const LOOK_AGAIN_MILLIS = 250;

/** A result of training, the games that it took, and the names of the results that it makes needless. */
export type Kept = [name: string, value: unknown, games: number, replaces: string[]];

interface Options {
  pool: WorkerPool;
  conditions: Conditions;
  signal?: AbortSignal;
}

/** Gives the results in the order of the tasks, or else what stopped them: a halt, or nothing if it was interrupted. */
export async function runTasks(
  variant: Variant,
  tasks: readonly Task[],
  { pool, conditions, signal }: Options,
  onPlayed: (games: number) => void,
): Promise<TaskResult[] | Halt | undefined> {
  const results: TaskResult[] = [];
  const arrived: (() => Halt | undefined)[] = [];
  let [next, done] = [0, 0];
  let wake = () => {};
  const rouse = () => wake();
  const arrive = (step: () => Halt | undefined) => {
    arrived.push(step);
    wake();
  };
  const take = (index: number, { jobResults, halt }: BatchResult) => {
    // A game of training has no replay, so none is named.
    if (halt !== undefined) return { kind: halt.kind, message: halt.message };
    results[index] = jobResults[0].task as TaskResult;
    onPlayed(results[index].scores.length);
    done++;
    return undefined;
  };

  const timer = setInterval(rouse, LOOK_AGAIN_MILLIS);
  signal?.addEventListener('abort', rouse);
  try {
    while (done < tasks.length) {
      if (signal?.aborted) return undefined;
      while (next < tasks.length && next - done < pool.capacity) {
        const index = next++;
        pool.play({ ...conditions, jobs: [jobOf(variant, tasks[index])], millis: 0 }).then(
          (result) => arrive(() => take(index, result)),
          (error) => arrive(() => rethrow(error)),
        );
      }
      if (arrived.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      const halt = arrived.shift()?.();
      if (halt !== undefined) return halt;
    }
  } finally {
    clearInterval(timer);
    signal?.removeEventListener('abort', rouse);
  }
  const scores = results.flatMap((result) => result.scores);
  if (scores.filter((score) => score === null).length <= scores.length / 2) return results;
  const error = results.find((result) => result.error !== undefined)?.error;
  return { kind: 'fault', message: `Most games threw an error while "${variant.name}" was in training: ${error}` };
}

/** The variant's agents only name the files that a worker must load. */
function jobOf(variant: Variant, task: Task) {
  const files = new Set(task.lineups.flatMap(({ agents }) => agents.filter(isAgentFile).map(({ use }) => use)));
  const agents = [...files].map((use) => ({ use }));
  return {
    variants: [{ ...variant, name: `${variant.name}, in training`, agents, schedule: undefined }],
    from: 0,
    to: 1,
    task,
  };
}

function rethrow(error: unknown): never {
  throw error;
}
