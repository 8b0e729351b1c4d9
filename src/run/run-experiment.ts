import type { StudyResults } from '../studies/index.ts';
import type { RunOptions } from './options.ts';
import type { ExperimentInput } from './schema.ts';

/**
 * Plays an experiment, given as a file's path, a game's name or path, or an object, and resolves to its rows.
 * Bad input rejects with an error named `InputError`. A run cut short rejects with one named `AbortError` or
 * `RunError`, whose `results` cover the games finished. Games that threw are counted, and listed in `run.failures`.
 */
export async function runExperiment(
  experiment: string | ExperimentInput,
  options: RunOptions = {},
): Promise<StudyResults> {
  // Loaded only now, because every worker imports the package's root for the sake of a game.
  const [{ loadExperiment }, { runLoaded }, { checkOptionNames }, { withAllRows }] = await Promise.all([
    import('./load-experiment.ts'),
    import('./run.ts'),
    import('./options.ts'),
    import('../findings/results.ts'),
  ]);
  checkOptionNames(options);
  const { results: found, stop } = await runLoaded(await loadExperiment(experiment), options);
  const results = withAllRows(found);
  if (stop === undefined) return results as StudyResults;
  const [failure] = results.run.failures;
  const message =
    stop.halt && failure ? `${stop.message} Game ${failure.game} threw: ${failure.message}` : stop.message;
  throw Object.assign(new Error(message), { name: stop.halt ? 'RunError' : 'AbortError', results });
}
