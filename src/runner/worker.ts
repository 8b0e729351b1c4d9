import { Console } from 'node:console';
import type { Batch, BatchResult } from './batch.ts';
import { playBatch } from './play-batch.ts';
import type { Pulse } from './pulse.ts';

// What a game prints must not get mixed into the results on standard output.
globalThis.console = new Console(process.stderr);

export default function work({ batch, pulse }: { batch: Batch; pulse: Pulse }): Promise<BatchResult> {
  return playBatch(batch, pulse);
}
