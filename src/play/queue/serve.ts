import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { ChildThreads } from '../child-threads.ts';
import { type Address, causeOf } from './address.ts';
import { Board } from './board.ts';
import { connect, unusable } from './connection.ts';
import { threadCount } from './roster.ts';
import { Shift, type Workplace } from './shift.ts';

const LOOK_EVERY_MILLIS = 250;
/** A game slower than this is not waited for: its batch goes to another worker. */
const LONGEST_GOODBYE_MILLIS = 5000;

export interface ServeOptions {
  /** Default: one for each core. */
  threads?: number;
  signal: AbortSignal;
  log: (line: string) => void;
}

/** Plays for every run on the board whose rules this folder holds, until the signal. It outlasts restarts of Redis. */
export async function serve(address: Address, { threads: count, signal, log }: ServeOptions): Promise<void> {
  const redis = await connect(address);
  const board = new Board(redis);
  await board.runs().catch((error) => {
    redis.disconnect();
    throw unusable(error, address);
  });
  const threads = new ChildThreads(count);
  const place = { name: `${hostname()}:${process.pid}`, home: process.cwd(), address, board, threads, log };
  const shifts = new Map<string, Shift>();
  log(`Worker ${place.name} is ready at ${address.shown}, with ${threadCount(threads.capacity)}.`);

  let isCutOff = false;
  while (!signal.aborted) {
    try {
      await attendRuns(shifts, place);
      if (isCutOff) log(`Redis at ${address.shown} is back.`);
      isCutOff = false;
    } catch (error) {
      const cause = redis.status === 'ready' ? causeOf(error, address) : 'the connection was lost';
      if (!isCutOff) log(`Redis at ${address.shown} has failed: ${cause}. Waiting for it.`);
      isCutOff = true;
    }
    await sleep(LOOK_EVERY_MILLIS);
  }

  const left = Promise.allSettled([...shifts.values()].map((shift) => shift.leave()));
  await Promise.race([left, sleep(LONGEST_GOODBYE_MILLIS, undefined, { ref: false })]);
  await Promise.allSettled([...shifts.keys()].map((run) => board.clearIfDead(run)));
  redis.disconnect();
  await threads.close();
}

async function attendRuns(shifts: Map<string, Shift>, place: Workplace): Promise<void> {
  const { board } = place;
  const runs = await board.runs();
  for (const [run, shift] of shifts) {
    if (runs.includes(run)) continue;
    await shift.abandon();
    // BullMQ may have written a key or two since the run cleared its own.
    await board.clearIfDead(run);
    shifts.delete(run);
  }
  for (const run of runs) {
    const notice = shifts.has(run) ? undefined : await board.notice(run);
    if (notice !== undefined) shifts.set(run, new Shift(run, notice, place));
    await shifts.get(run)?.attend();
  }
}
