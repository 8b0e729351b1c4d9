import { playBatch } from '../../src/play/play-batch.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { runLoaded } from '../../src/run/run.ts';

/** The real runner without its threads, for tests that run an experiment over many seeds. */
export async function runHere(experiment, options = {}) {
  const pool = { capacity: 1, play: (batch) => playBatch(batch), close: async () => {} };
  const { results, stop } = await runLoaded(await loadExperiment(experiment), { ...options, pool });
  if (stop !== undefined) throw stop;
  return results;
}
