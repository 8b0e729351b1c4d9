import { serveQueue } from '../play/queue/index.ts';
import { checkWorkers } from '../run/options.ts';
import { complain, EXIT, interruption, wholeNumber } from './terminal.ts';

export default async function worker(flags: { queue: string; workers?: string }): Promise<number> {
  const threads = flags.workers === undefined ? undefined : wholeNumber('--workers', flags.workers, 1);
  checkWorkers(threads);
  await serveQueue(flags.queue, { threads, signal: interruption(), log: complain });
  complain('The worker has stopped.');
  // BullMQ would hold the process open for a batch that was not waited for.
  return process.exit(EXIT.done);
}
