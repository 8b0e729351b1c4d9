export * from './engine/index.ts';
export type { ExperimentInput } from './experiment/experiment-input.ts';
export type { Results } from './results/results.ts';
export type { RunOptions } from './run/options.ts';
export { runExperiment } from './run/run-experiment.ts';
export type { Progress } from './runner/runner.ts';
