import { Child, moduleUrl } from '../play/child.ts';
import { type End, remarkOf, type TaskEvent } from './events.ts';

/** A task, as a child process can find it: an export of a module. */
export interface TaskName {
  /** From `moduleUrl`. */
  module: string;
  name: string;
}

export type ToTask = (TaskName & { input: unknown }) | { data: unknown } | 'stop';
export type FromTask<Value = unknown> = TaskEvent | End<Value> | { type: 'can stop' };

export interface TaskOptions<Value> {
  /** The folder that paths start from. Default: the current one. */
  cwd?: string;
  env?: Record<string, string>;
  /** The last call gives the end. */
  onEvent?(event: TaskEvent | End<Value>): void;
}

export interface RunningTask<Value> {
  /** Never rejects. The process is gone by then. */
  readonly ended: Promise<End<Value>>;
  /** A run that is playing writes what it has, and ends as `done`. Anything else is killed. */
  stop(): void;
  kill(): void;
  /** For the task's `receive`. */
  send(data: unknown): void;
}

/** Runs a task in a child process, so that a hang or a crash in a user's code is stopped and named. */
export function startTask<Value>(task: TaskName, input: unknown, options: TaskOptions<Value> = {}): RunningTask<Value> {
  const { cwd, env, onEvent = () => {} } = options;
  let end: End<Value> | undefined;
  let canStop = false;
  const kill = (as: End<Value> = { type: 'end', status: 'stopped' }) => {
    end ??= as;
    child.kill();
  };
  const child = new Child<ToTask, FromTask<Value>>(moduleUrl('./task-main', import.meta.url), {
    cwd,
    env,
    onOutput: (text) => onEvent({ type: 'output', stream: 'stderr', text }),
    onMessage(message) {
      if (message.type === 'can stop') canStop = true;
      else if (message.type === 'end') kill(message);
      else if (end === undefined) onEvent(message);
    },
  });
  child.send({ ...task, input });

  const ended = child.ended.then((cause) => {
    if (end === undefined) onEvent({ type: 'problem', ...remarkOf(`Error: The rules ${cause}.`) });
    end ??= { type: 'end', status: 'fault' };
    onEvent(end);
    return end;
  });
  return {
    ended,
    stop: () => (canStop ? child.send('stop') : kill()),
    kill: () => kill(),
    send: (data) => child.send({ data }),
  };
}
