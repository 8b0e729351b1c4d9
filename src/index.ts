export { type Roll, roll } from './dice/roll.ts';
export * from './engine/index.ts';
export type { Results } from './findings/results.ts';
export type { Progress } from './play/runner.ts';
export type { ExperimentInput } from './run/experiment-input.ts';
export type { RunOptions } from './run/options.ts';
export { runExperiment } from './run/run-experiment.ts';
