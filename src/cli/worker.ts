import { serveQueue } from '../play/queue/index.ts';
import type { TaskContext } from '../run/events.ts';
import { checkWorkers } from '../run/options.ts';
import { complain, EXIT, wholeNumber } from './terminal.ts';

export default async function worker(flags: { queue: string; workers?: string }, task: TaskContext): Promise<number> {
  const threads = flags.workers === undefined ? undefined : wholeNumber('--workers', flags.workers, 1);
  checkWorkers(threads);
  await serveQueue(flags.queue, { threads, signal: task.stopSignal(), log: complain });
  complain('The worker has stopped.');
  // BullMQ would hold the process open for a batch that was not waited for.
  return process.exit(EXIT.done);
}
