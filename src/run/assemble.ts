import { LENGTH } from '../engine/metrics.ts';
import { declaredParams } from '../engine/param-paths.ts';
import type { Param } from '../engine/params.ts';
import { expectationConclusion, expectationWarnings, testExpectations } from '../findings/expect.ts';
import { FORMAT, type GameRecord, type ParamRecord, type Results } from '../findings/results.ts';
import { tabulate } from '../findings/tabulate.ts';
import { unseenWarnings, warningsOf } from '../findings/warnings.ts';
import type { LoadedExperiment } from '../input/experiment.ts';
import { Stopped } from '../play/runner.ts';
import { FAILURES_KEPT } from '../play/tally.ts';
import { winRateConclusions } from '../studies/cross-check/index.ts';
import type { Findings, Scope } from '../studies/study.ts';
import { version } from '../version.ts';

/** The results of a study that ended with its findings, or that was stopped. */
export function assemble(loaded: LoadedExperiment, scope: Scope, end: Findings | Stopped): Results {
  const { experiment } = scope;
  const tallied = scope.tallied();
  const stop = end instanceof Stopped ? end : undefined;
  const { tables, variants } = tabulate(tallied, loaded.games, stop?.halt?.game?.variant);
  const failures = tallied.flatMap(({ variant, tally }) =>
    tally.failures.map((at) => ({ variant: variant.name, ...at })),
  );
  const results: Results = {
    ...tables,
    run: {
      format: FORMAT,
      version,
      complete: true,
      experiment,
      rules: loaded.rules,
      games: gameRecords(loaded),
      variants,
      warnings: [
        ...loaded.warnings,
        ...warningsOf(tallied, experiment.maxSteps, !(end instanceof Stopped) && end.poolsVariants),
      ],
      failures: failures.slice(0, FAILURES_KEPT),
    },
  };
  return end instanceof Stopped ? cutShort(results, end) : withFindings(results, scope, end);
}

export function cutShort(results: Results, stop: Stopped): Results {
  const warning = `The run is incomplete: these figures cover only the games finished. ${stop.message}`;
  return { ...results, run: { ...results.run, complete: false, warnings: [warning, ...results.run.warnings] } };
}

function withFindings(results: Results, scope: Scope, findings: Findings): Results {
  const { run } = results;
  const detailed = run.variants.filter((variant) => variant.detailed).map((variant) => variant.name);
  const expectations = testExpectations(scope, findings.subjects ?? detailed);
  const conclusions = [
    ...(findings.conclusions ?? winRateConclusions(results)),
    ...(expectations ?? []).map(expectationConclusion),
  ];
  const unseen = [...scope.measures.values()].filter(({ seen }) => !seen).map(({ measure }) => measure);
  const warnings = [
    ...expectationWarnings(expectations ?? []),
    ...unseenWarnings(unseen, scope.tallied()),
    ...scope.warnings,
    ...run.warnings,
  ];
  return {
    ...results,
    ...findings.tables,
    run: { ...run, study: findings.record, expectations, conclusions, warnings },
  };
}

function gameRecords({ games }: LoadedExperiment): Record<string, GameRecord> {
  const records = [...games].map(([ref, { name, description, metrics = {}, assumptions = [], params }]) => {
    const docs = Object.entries(metrics).map(([metric, { doc }]) => [metric, doc]);
    const counted = Object.fromEntries([...docs, [LENGTH, 'Actions applied']]);
    return [ref, { name, description, metrics: counted, assumptions, params: declaredParams(params).map(paramRecord) }];
  });
  return Object.fromEntries(records);
}

function paramRecord([path, param]: [string, Param]): ParamRecord {
  const { doc, origin } = param;
  if (param.kind !== 'table') return { path, doc, origin, default: param.default };
  const columns = Object.entries(param.columns).map(([name, column]) => paramRecord([name, { origin, ...column }]));
  return { path, doc, origin, columns, rows: param.default };
}
