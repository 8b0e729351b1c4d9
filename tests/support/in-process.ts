import { loadExperiment } from '../../src/experiment/load-experiment.ts';
import { conduct } from '../../src/run/conduct.ts';
import { playBatch } from '../../src/runner/play-batch.ts';

/** The real runner without its threads, for tests that run an experiment over many seeds. */
export async function runHere(experiment, options = {}) {
  const workforce = { capacity: 1, play: (batch) => playBatch(batch), close: async () => {} };
  const { results, stop } = await conduct(await loadExperiment(experiment), { ...options, workforce });
  if (stop !== undefined) throw stop;
  return results;
}
