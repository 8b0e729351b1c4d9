import { Console } from 'node:console';
import type { Batch, BatchResult } from './batch.ts';
import type { Heartbeat } from './heartbeat.ts';
import { playBatch } from './play-batch.ts';

// What a game prints must not get mixed into the results on standard output.
globalThis.console = new Console(process.stderr);

export default function work({ batch, heartbeat }: { batch: Batch; heartbeat: Heartbeat }): Promise<BatchResult> {
  return playBatch(batch, heartbeat);
}
