import type { RepeatResults, Results } from '../findings/results.ts';
import type { Experiment, LoadedExperiment } from '../input/experiment.ts';
import { InputError } from '../input/problems.ts';
import { folderName } from '../input/text-file.ts';
import { type Runner, Stopped } from '../play/runner.ts';
import { crossCheckRows, crossCheckWarnings } from '../studies/cross-check/index.ts';
import { runStudy } from '../studies/index.ts';
import { Scope } from '../studies/study.ts';
import { assemble, cutShort } from './assemble.ts';

interface Investigation {
  results: Results;
  /** What cut it short. */
  stop?: Stopped;
}

/** Plays the experiment's study, and then again with each agent of its cross-check. */
export async function investigate(loaded: LoadedExperiment, runner: Runner): Promise<Investigation> {
  const { crossCheck = [], ...shared } = loaded.experiment;
  const play = async (experiment: Experiment, path: string, times: number): Promise<Investigation> => {
    const scope = new Scope(experiment, loaded.games, { runner, scope: path, times });
    const end = await runStudy(scope).catch(asStop);
    return { results: assemble(loaded, scope, end), stop: end instanceof Stopped ? end : undefined };
  };

  const own = await play(loaded.experiment, '', crossCheck.length + 1);
  if (crossCheck.length === 0) own.results.run.conclusions = undefined;
  if (crossCheck.length === 0 || own.stop !== undefined) return own;

  const repeats: RepeatResults[] = [];
  for (const [index, { agent, base, study }] of crossCheck.entries()) {
    const { results, stop } = await play({ ...shared, base, study }, agent, crossCheck.length - index);
    repeats.push({ ...results, agent, folder: folderFor(agent, repeats) });
    if (stop !== undefined) return { results: cutShort({ ...own.results, repeats }, stop), stop };
  }
  return { results: withRepeats(own.results, repeats) };
}

function withRepeats(results: Results, repeats: RepeatResults[]): Results {
  const { run } = results;
  const rows = crossCheckRows(run.conclusions ?? [], repeats);
  const theirs = repeats.flatMap(({ agent, run: { warnings } }) =>
    warnings.filter((warning) => !run.warnings.includes(warning)).map((warning) => `With ${agent}: ${warning}`),
  );
  const warnings = [...crossCheckWarnings(rows), ...run.warnings, ...theirs];
  return { ...results, crossCheck: rows, repeats, run: { ...run, warnings } };
}

/** Distinct even on a file system that ignores letter case. */
function folderFor(agent: string, others: readonly RepeatResults[]): string {
  const stem = `cross-check/${folderName(agent)}`;
  const isTaken = (name: string) => others.some(({ folder }) => folder.toLowerCase() === name.toLowerCase());
  let name = stem;
  for (let copy = 2; isTaken(name); copy++) name = `${stem}-${copy}`;
  return name;
}

function asStop(error: unknown): Stopped {
  if (!(error instanceof Stopped)) throw error;
  if (error.halt?.kind === 'input') throw new InputError(error.message);
  return error;
}
