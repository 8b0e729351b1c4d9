import { join } from 'node:path';
import type { Results, RunRecord } from '../findings/results.ts';
import { commandLine } from '../report/text.ts';
import type { FinishedRun } from '../run/run.ts';
import { complain, EXIT } from './terminal.ts';

/** Says what went wrong in a run, if anything did, and gives the exit code. */
export function explainEnd({ results, folder = '.', stop }: FinishedRun): number {
  const parts = partsOf(results, folder);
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
  // A study that only repeats has no games of its own to test.
  const tested = results.run.variants.length > 0 ? [results] : parts;
  return tested.some(({ run }) => run.expectations?.some(({ status }) => status === 'unmet')) ? EXIT.unmet : EXIT.done;
}

/** The run and every repeat within it, each with its folder. */
function partsOf({ run, repeats = [] }: Results, folder: string): { run: RunRecord; folder: string }[] {
  return [{ run, folder }, ...repeats.flatMap((repeat) => partsOf(repeat, join(folder, repeat.folder)))];
}
