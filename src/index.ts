export { type Roll, roll } from './dice/roll.ts';
export * from './engine/index.ts';
export type { Progress } from './play/runner.ts';
export type { RunOptions } from './run/options.ts';
export { runExperiment } from './run/run-experiment.ts';
export type { ExperimentInput } from './run/schema.ts';
export type { StudyResults as Results } from './studies/index.ts';
