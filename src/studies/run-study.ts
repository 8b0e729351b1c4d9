import type { LoadedExperiment } from '../experiment/experiment.ts';
import type { Runner } from '../runner/runner.ts';

export async function runStudy({ experiment }: LoadedExperiment, runner: Runner): Promise<void> {
  await runner.play([{ variants: [experiment.base], from: 0, to: experiment.games }]);
}
