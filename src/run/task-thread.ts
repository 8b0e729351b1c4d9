// The thread on which a task runs, in the process of task-main.ts.
import { Console } from 'node:console';
import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { type ChildTaskContext, settle } from './events.ts';
import type { FromTask } from './start-task.ts';
import type { TaskThreadData } from './task-main.ts';

/** A file may build large tables as it loads, however quick its games are. */
const LEAST_LIMIT = 10;
const BEAT_MILLIS = 500;

const { module, name, input, shared } = workerData as TaskThreadData;
const port = parentPort as MessagePort;
const send = (message: FromTask) => port.postMessage(message);
const stop = new AbortController();
const inbox: unknown[] = [];

// Neither may keep the thread alive, or an `await` that can never end would go unnoticed.
port.on('message', (message) => (message === 'stop' ? stop.abort() : inbox.push(message.data))).unref();
setInterval(() => shared.beats[0]++, BEAT_MILLIS).unref();

// As events, so that what is printed keeps its order among them, and is not held back by a hang.
for (const stream of ['stdout', 'stderr'] as const) {
  process[stream].write = (text: string | Uint8Array) => {
    if (stream === 'stdout') shared.beats[0]++;
    send({ type: 'output', stream, text: typeof text === 'string' ? text : Buffer.from(text).toString() });
    return true;
  };
}
// What a game prints must not get mixed into the results on standard output.
globalThis.console = new Console(process.stderr);

const context: ChildTaskContext = {
  emit: send,
  async receive() {
    port.ref();
    while (inbox.length === 0) await once(port, 'message');
    port.unref();
    return inbox.shift();
  },
  stopSignal() {
    send({ type: 'can stop' });
    return stop.signal;
  },
  hangsAfter(seconds) {
    shared.limit[0] = Math.max(seconds, LEAST_LIMIT);
  },
};

void settle(async () => (await import(module))[name](input, context), send).then(send);
