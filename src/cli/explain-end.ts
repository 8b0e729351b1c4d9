import { join } from 'node:path';
import { commandLine } from '../report/text.ts';
import type { FinishedRun } from '../run/run.ts';
import { complain, EXIT } from './terminal.ts';

/** Says what went wrong in a run, if anything did, and gives the exit code. */
export function explainEnd({ results, folder = '.', stop }: FinishedRun): number {
  const repeats = (results.repeats ?? []).map(({ run, folder: own }) => ({ run, folder: join(folder, own) }));
  const parts = [{ run: results.run, folder }, ...repeats];
  const replay = (from: string, variant: string, game: number) =>
    complain(`To watch it: ${commandLine('replay', from, '--game', game, '--variant', variant)}`);

  const failed = parts.find(({ run }) => run.failures.length > 0);
  const failure = failed?.run.failures[0];
  const blamed = stop?.halt?.game;
  const isBlamed = failure !== undefined && failure.variant === blamed?.variant && failure.game === blamed.number;
  if (stop?.halt !== undefined) complain(`Error: ${stop.message}`);
  if (blamed !== undefined && !isBlamed) replay(parts[parts.length - 1].folder, blamed.variant, blamed.number);
  if (failed !== undefined && failure !== undefined) {
    const at = failure.at === undefined ? '' : `\n  at ${failure.at}`;
    complain(`Error: Game ${failure.game} of "${failure.variant}" threw: ${failure.message}${at}`);
    replay(failed.folder, failure.variant, failure.game);
  }
  if (stop !== undefined && stop.halt === undefined) {
    complain('Interrupted. Finished work is kept, and the same command will go on from here.');
    return EXIT.interrupted;
  }
  if (stop !== undefined || failure !== undefined) return EXIT.fault;
  return results.run.expectations?.some(({ status }) => status === 'unmet') ? EXIT.unmet : EXIT.done;
}
