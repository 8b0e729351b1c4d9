import { InputError } from '../../input/problems.ts';
import type { WorkerPool } from '../batch.ts';
import { readAddress } from './address.ts';
import type { CoordinatorOptions } from './coordinator.ts';
import type { ServeOptions } from './serve.ts';

/** The workers that listen at `url`, as one run's pool. */
export async function openQueue(url: string, options: CoordinatorOptions): Promise<WorkerPool> {
  const address = readAddress(url);
  const { Coordinator } = await import('./coordinator.ts').catch(explainMissing);
  return Coordinator.open(address, options);
}

/** Plays for the runs at `url`, until the signal. */
export async function serveQueue(url: string, options: ServeOptions): Promise<void> {
  const address = readAddress(url);
  const { serve } = await import('./serve.ts').catch(explainMissing);
  return serve(address, options);
}

function explainMissing(error: NodeJS.ErrnoException): never {
  if (!error.code?.endsWith('MODULE_NOT_FOUND')) throw error;
  throw new InputError(
    'A queue needs the optional packages bullmq and ioredis, which are not installed. ' +
      'Install evenkeel again with --include=optional.',
  );
}
