import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { hasFigures, withAllRows } from '../findings/results.ts';
import { commandLine, plain } from '../report/text.ts';
import type { TaskContext } from '../run/events.ts';
import type { FinishedRun } from '../run/run.ts';
import { emitWarnings, playExperiment } from '../run/tasks.ts';
import { presentationOf, studiesOf } from '../studies/index.ts';
import { explainEnd } from './explain-end.ts';
import { print, terminal, wholeNumber } from './terminal.ts';

interface Flags {
  games?: string;
  seed?: string;
  set?: string[];
  agents?: string;
  workers?: string;
  queue?: string;
  out?: string;
  gamesCsv?: boolean;
  report: boolean;
  json?: boolean;
  quiet?: boolean;
}

export default async function run(source: string, flags: Flags, task: TaskContext): Promise<number> {
  const workers = flags.workers === undefined ? undefined : wholeNumber('--workers', flags.workers, 1);
  const { queue, out, gamesCsv, report } = flags;
  const command = repeatCommand(source, flags);
  const finished = await playExperiment(
    { source, flags, workers, queue, out, gamesCsv, report, command },
    { ...task, emit: (event) => (flags.quiet && event.type === 'progress' ? undefined : task.emit(event)) },
  );
  return showResults(finished, flags, task);
}

/** Prints what a run found, and gives the exit code. */
export async function showResults(finished: FinishedRun, flags: Flags, task: TaskContext): Promise<number> {
  const { results, folder } = finished;
  // Any output makes the terminal clear its bar.
  task.emit({ type: 'output', stream: 'stdout', text: '' });
  if (flags.json) print(JSON.stringify(withAllRows(results)));
  else if (!flags.quiet && hasFigures(results)) {
    const { formatResults } = await import('./print-results.ts');
    const presentation = presentationOf(results, await studiesOf(results.run.experiment));
    print(formatResults(results, terminal(), presentation).trimEnd());
    print(`\nResults are in ${folder}`);
    if (flags.report && folder !== undefined) print(`The report is ${join(folder, 'report.html')}`);
    if (finished.since !== undefined) print(plain(finished.since));
  }
  emitWarnings(finished, task);
  return explainEnd(finished);
}

/** Only the flags that bear on the figures, and no absolute path. */
function repeatCommand(source: string, { games, seed, set = [], agents }: Flags): string {
  const valued = [
    ['--games', games],
    ['--seed', seed],
    ...set.map((setting) => ['--set', setting.replace(/(?<==).*/s, withoutRoot)]),
    ['--agents', agents?.replace(/[^,]+/g, withoutRoot)],
  ];
  const given = valued.filter((pair): pair is string[] => pair[1] !== undefined);
  return commandLine('run', withoutRoot(source), ...given.flat());
}

function withoutRoot(path: string): string {
  if (!isAbsolute(path)) return path;
  const near = relative(process.cwd(), path);
  return near.startsWith('..') || isAbsolute(near) ? basename(path) : near.split(sep).join('/');
}
