import { Console } from 'node:console';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';
import { type Batch, type BatchResult, halted } from './batch.ts';
import { failureOf } from './failure.ts';
import { BUFFERS, type Heartbeat, THREAD } from './heartbeat.ts';
import { playBatch } from './play-batch.ts';

// What a game prints must not get mixed into the results on standard output.
globalThis.console = new Console(process.stderr);

/** What a game's promise or timer threw. That comes to light only between games, when none can be blamed. */
let late: { thrown: unknown } | undefined;
const noteLate = (thrown: unknown) => {
  late ??= { thrown };
};
process.on('unhandledRejection', noteLate).on('uncaughtException', noteLate);

let firstBuffers: number | undefined;

export default async function work({ batch, heartbeat }: { batch: Batch; heartbeat: Heartbeat }): Promise<BatchResult> {
  heartbeat[THREAD] = threadId;
  const result = await playBatch(batch, heartbeat);
  await nextTurn();
  const { arrayBuffers } = process.memoryUsage();
  firstBuffers ??= arrayBuffers;
  heartbeat[BUFFERS] = arrayBuffers - firstBuffers;
  if (late === undefined) return result;

  const { message, at } = failureOf(0, late.thrown, batch.folder);
  late = undefined;
  const threw = `A promise or a timer in the rules threw "${message}"${at === undefined ? '' : `, at ${at}`}.`;
  return halted({
    kind: 'fault',
    isOfRules: true,
    message: `${threw} Play waits for neither, so the rules must not use them.`,
  });
}
