// The process behind `startTask`. The task has a thread of its own, so that this one is always free to watch it.
import { Worker } from 'node:worker_threads';
import { joinParent, moduleUrl, nodeFlags } from '../play/child.ts';
import { usersLine, usersLineOnThread } from '../play/failure.ts';
import { remarkOf } from './events.ts';
import type { FromTask, TaskName, ToTask } from './start-task.ts';

export interface TaskThreadData extends TaskName {
  input: unknown;
  /** `beats` rises while the thread is free, or prints. `limit` is in seconds. */
  shared: Record<'beats' | 'limit', Float64Array>;
}

const DEFAULT_LIMIT = 20;
/** Our own code may be slow, and call the user's now and then. A hang is seen in theirs at this many looks in a row. */
const LOOKS_AT_HANG = 3;

let thread: Worker | undefined;

const send = joinParent<ToTask, FromTask>((message) => {
  if (message === 'stop' || 'data' in message) thread?.postMessage(message);
  else thread = start(message);
});

function start(task: Omit<TaskThreadData, 'shared'>): Worker {
  const sharedNumber = (value: number) => new Float64Array(new SharedArrayBuffer(8)).fill(value);
  const shared = { beats: sharedNumber(0), limit: sharedNumber(DEFAULT_LIMIT) };
  const worker = new Worker(new URL(moduleUrl('./task-thread', import.meta.url)), {
    workerData: { ...task, shared },
    execArgv: nodeFlags(),
  });
  worker.on('message', send);
  worker.on('error', (error: NodeJS.ErrnoException | undefined) => {
    const line = usersLine(error?.stack ?? '', process.cwd());
    if (error?.code === 'ERR_WORKER_OUT_OF_MEMORY') fail('The rules, or their results, ran out of memory.');
    else if (line === undefined) fail(error?.stack ?? `The rules threw ${error}.`);
    else fail(`A promise or a timer in the rules threw: ${error?.message}`, line);
  });
  worker.on('exit', (code) => fail(`The rules ended the program, as with process.exit(${code}).`));
  watchForHang(worker.threadId, shared);
  return worker;
}

/** Counts looks rather than reading a clock, so that a laptop's sleep is not taken for a hang. */
function watchForHang(threadId: number, { beats, limit }: TaskThreadData['shared']): void {
  let lastBeats = 0;
  let still = 0;
  let sightings = 0;
  setInterval(() => {
    still = beats[0] === lastBeats ? still + 1 : 0;
    lastBeats = beats[0];
    const line = still > limit[0] - LOOKS_AT_HANG ? usersLineOnThread(threadId, process.cwd()) : undefined;
    sightings = line === undefined ? 0 : sightings + 1;
    if (sightings >= LOOKS_AT_HANG) fail(`The rules hung for ${limit[0]} s.`, line);
  }, 1000);
}

/** The parent goes by the first end that it hears of. */
function fail(message: string, line?: string): void {
  send({ type: 'problem', ...remarkOf(`Error: ${message}${line === undefined ? '' : `\n  at ${line}`}`) });
  send({ type: 'end', status: 'fault' });
}
