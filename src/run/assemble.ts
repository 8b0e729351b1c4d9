import { LENGTH } from '../engine/metrics.ts';
import { declaredParams } from '../engine/param-paths.ts';
import type { Param } from '../engine/params.ts';
import { expectationConclusion, expectationWarnings, testExpectations } from '../findings/expect.ts';
import { winRateConclusions } from '../findings/fairness.ts';
import {
  FORMAT,
  type GameRecord,
  type ParamRecord,
  type Repeated,
  type Results,
  type RunRecord,
} from '../findings/results.ts';
import { tabulate } from '../findings/tabulate.ts';
import { unfinishedGames, unseenWarnings, warningsOf, warningsOfRepeats } from '../findings/warnings.ts';
import type { Experiment, LoadedExperiment } from '../input/experiment.ts';
import type { Measure } from '../input/measures.ts';
import type { VariantTally } from '../play/run-tallies.ts';
import { Stopped } from '../play/runner.ts';
import { FAILURES_KEPT } from '../play/tally.ts';
import type { Summary } from '../stats/sample.ts';
import type { Findings } from '../studies/study.ts';
import { version } from '../version.ts';

/** What a scope has gathered by the time that its study ends. */
export interface Played {
  experiment: Experiment;
  tallied(): VariantTally[];
  warnings: string[];
  /** Every measure asked for, by its JSON, and whether any game has given it a value other than 0. */
  measures: ReadonlyMap<string, { measure: Measure; seen: boolean }>;
  /** By variant: the measures of `expect`, in its order. */
  expected: ReadonlyMap<string, Summary[]>;
  /** Of the experiment as it is, if a repeating study asked that too. */
  own: Results | undefined;
  repeats: (Results & Repeated)[];
}

/** The results of a study that ended with its findings, or that was stopped. */
export function assemble(loaded: LoadedExperiment, played: Played, end: Findings | Stopped): Results {
  const own = played.own ?? ownResults(loaded, played, end);
  const repeats = [...(own.repeats ?? []), ...played.repeats];
  const theirs = warningsOfRepeats(played.repeats, own.run.warnings);
  const run = { ...own.run, experiment: played.experiment };
  const results = { ...own, ...(repeats.length > 0 && { repeats }), run };
  if (end instanceof Stopped) {
    const warning = `The run is incomplete: these figures cover only the games finished. ${end.message}`;
    return { ...results, run: { ...run, complete: false, warnings: [...new Set([warning, ...run.warnings])] } };
  }
  const study = (end.record as RunRecord['study']) ?? run.study;
  const warnings = [...new Set([...(played.own ? played.warnings : []), ...run.warnings, ...theirs])];
  return { ...results, ...end.tables, run: { ...run, study, warnings } };
}

function ownResults(loaded: LoadedExperiment, played: Played, end: Findings | Stopped): Results {
  const { experiment } = played;
  const [stop, findings] = end instanceof Stopped ? [end] : [undefined, end];
  const isAside = ({ variant }: VariantTally) => findings?.featured?.includes(variant.name) === false;
  const tallied = played.tallied().map((entry) => (isAside(entry) ? { ...entry, detailed: false } : entry));
  const sample = (findings?.record as RunRecord['study'])?.sample;
  const { tables, variants } = tabulate(tallied, loaded.games, { blamed: stop?.halt?.game?.variant, sample });
  const failures = tallied.flatMap(({ variant, tally }) =>
    tally.failures.map((at) => ({ variant: variant.name, ...at })),
  );
  const run: RunRecord = {
    format: FORMAT,
    version,
    complete: true,
    experiment,
    rules: loaded.rules,
    games: gameRecords(loaded),
    variants,
    warnings: [...loaded.warnings, ...warningsOf(tallied, experiment.maxSteps, findings?.poolsVariants)],
    failures: failures.slice(0, FAILURES_KEPT),
  };
  if (findings === undefined) return { ...tables, run };

  const detailed = variants.filter((variant) => variant.detailed).map((variant) => variant.name);
  const expectations = testExpectations(experiment.expect, played.expected, findings.subjects ?? detailed);
  const conclusions = [
    ...(findings.conclusions ?? winRateConclusions({ ...tables, run })),
    ...(expectations ?? []).map(expectationConclusion),
  ];
  const unseen = [...played.measures.values()].filter(({ seen }) => !seen).map(({ measure }) => measure);
  // Faults in the input or in the games put every figure in doubt, so they come before what the study has to say.
  const warnings = [
    ...new Set([
      ...loaded.warnings,
      ...unfinishedGames(tallied, experiment.maxSteps),
      ...expectationWarnings(expectations ?? []),
      ...unseenWarnings(unseen, tallied),
      ...played.warnings,
      ...run.warnings,
    ]),
  ];
  return { ...tables, run: { ...run, expectations, conclusions, warnings } };
}

function gameRecords({ games }: LoadedExperiment): Record<string, GameRecord> {
  const records = [...games].map(([ref, { name, description, metrics = {}, assumptions = [], params }]) => {
    const docs = Object.entries(metrics).map(([metric, { doc }]) => [metric, doc]);
    const counted = Object.fromEntries([...docs, [LENGTH, 'Actions applied']]);
    return [
      ref,
      {
        name,
        description,
        metrics: counted,
        assumptions,
        params: declaredParams(params)
          .filter(([, param]) => !param.isUnlisted)
          .map(paramRecord),
      },
    ];
  });
  return Object.fromEntries(records);
}

function paramRecord([path, param]: [string, Param]): ParamRecord {
  const { doc, origin } = param;
  if (param.kind !== 'table') return { path, doc, origin, default: param.default };
  const columns = Object.entries(param.columns).map(([name, column]) => paramRecord([name, { origin, ...column }]));
  return { path, doc, origin, columns, rows: param.default, origins: param.origins };
}
