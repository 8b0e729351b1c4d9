import { LENGTH } from '../engine/metrics.ts';
import type { LoadedExperiment } from '../experiment/experiment.ts';
import { FORMAT, type GameRecord, type Results } from '../results/results.ts';
import type { Account } from '../runner/ledger.ts';
import type { Stopped } from '../runner/runner.ts';
import { FAILURES_KEPT } from '../runner/tally.ts';
import { tabulate } from '../studies/tabulate.ts';
import { warningsOf } from '../studies/warnings.ts';
import { version } from '../version.ts';

/** The results of a run that ended, or that `stop` cut short. */
export function assemble(loaded: LoadedExperiment, accounts: readonly Account[], stop: Stopped | undefined): Results {
  const { experiment, rules } = loaded;
  const { tables, variants } = tabulate(accounts, loaded.games, stop?.halt?.game?.variant);
  const failures = accounts.flatMap(({ variant, tally }) =>
    tally.failures.map((at) => ({ variant: variant.name, ...at })),
  );
  const incomplete = stop
    ? [`The run is incomplete: these figures cover only the games finished. ${stop.message}`]
    : [];
  return {
    ...tables,
    run: {
      format: FORMAT,
      version,
      complete: stop === undefined,
      experiment,
      rules,
      games: gameRecords(loaded),
      variants,
      warnings: [...incomplete, ...loaded.warnings, ...warningsOf(accounts, experiment.maxSteps)],
      failures: failures.slice(0, FAILURES_KEPT),
    },
  };
}

function gameRecords({ games }: LoadedExperiment): Record<string, GameRecord> {
  const records = [...games].map(([ref, { name, description, metrics = {}, assumptions = [] }]) => {
    const docs = Object.entries(metrics).map(([metric, { doc }]) => [metric, doc]);
    return [
      ref,
      { name, description, metrics: Object.fromEntries([...docs, [LENGTH, 'Actions applied']]), assumptions },
    ];
  });
  return Object.fromEntries(records);
}
