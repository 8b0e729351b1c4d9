import { EXIT } from './exit-codes.ts';

/** The first Ctrl-C ends the command in good order, and a second at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const interrupt = () => (controller.signal.aborted ? process.exit(EXIT.interrupted) : controller.abort());
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return controller.signal;
}
