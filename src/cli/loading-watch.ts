import { closeSync, writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { usersLine } from '../play/failure.ts';
import { EXIT } from './terminal.ts';

/** A file may build large tables as it loads, however quick its games are. */
const LEAST_SECONDS = 10;
const LOOK = 'evenkeelLook';
const STDERR = 2;

/** Only the inspector can make a thread that is stuck in a loop run something else. */
const WATCHER = `setInterval(() => {
  const session = new (require('node:inspector').Session)();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: '${LOOK}()' });
  session.disconnect();
}, 1000)`;

/** Ends the command if a user's code hangs before any game starts: at the top of its file, or in `validate` or `sides`. */
export class LoadingWatch {
  private watcher: Worker | undefined;
  private secondsStuck = 0;

  start(gameTimeout: number): void {
    if (this.watcher !== undefined) return;
    Object.assign(globalThis, { [LOOK]: () => this.look(Math.max(gameTimeout, LEAST_SECONDS)) });
    this.watcher = new Worker(WATCHER, { eval: true, execArgv: [] });
    // A Node without the inspector goes unwatched.
    this.watcher.on('error', () => {}).unref();
  }

  stop(): void {
    void this.watcher?.terminate();
  }

  /** Runs on top of whatever the main thread was doing, so the stack shows where that is. */
  private look(limit: number): void {
    const line = usersLine(wholeStack(), process.cwd());
    this.secondsStuck = line === undefined ? 0 : this.secondsStuck + 1;
    if (this.secondsStuck < limit) return;
    writeSync(STDERR, `Error: The rules hung for ${limit} s while loading (gameTimeout).\n  at ${line}\n`);
    // Node would add that it is waiting for a debugger.
    closeSync(STDERR);
    process.exit(EXIT.fault);
  }
}

function wholeStack(): string {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = Infinity;
  const { stack = '' } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return stack;
}
